"""Stopping a game's clock. The time of its first move stays true, and the pauses are added up beside it."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import update

from app.store.database import Records
from app.store.games import SavedGame
from app.store.rows.games import GameRow


def pause(records: Records, game: SavedGame, now: datetime) -> SavedGame:
    is_running = game.begun_at and not game.paused_at and not game.outcome.is_over
    return _saved(records, replace(game, paused_at=now)) if is_running else game


def resume(records: Records, game: SavedGame, now: datetime) -> SavedGame:
    if game.paused_at is None:
        return game
    total = game.paused_milliseconds + max(0, (now - game.paused_at) // timedelta(milliseconds=1))
    return _saved(records, replace(game, paused_at=None, paused_milliseconds=total))


def _saved(records: Records, game: SavedGame) -> SavedGame:
    clock = {"paused_at": game.paused_at, "paused_milliseconds": game.paused_milliseconds}
    records.exec(update(GameRow).filter_by(id=game.id).values(clock))
    return game
