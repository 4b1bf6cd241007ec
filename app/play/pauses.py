"""Stopping a game's clock. The time of its first move stays true, and the pauses are added up beside it."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlmodel import col, select, update

from app.engine.errors import IllegalMove
from app.engine.game import Deal, Game, Step
from app.platform.database.connection import Records
from app.play import purposes
from app.play.aid import SAME_CARDS, these_cards
from app.play.players.store import Player
from app.play.rows import GameRow
from app.play.store import SavedGame, Stale

_PAUSED = select(GameRow).where(SAME_CARDS, col(GameRow.paused_at).is_not(None)).filter_by(superseded=False)


class Paused(Exception):
    """A page would show cards that these games have put away."""

    def __init__(self, games: list[SavedGame]) -> None:
        self.games = games


def hiding(records: Records, player: Player | None, deal: Deal) -> list[SavedGame]:
    """The paused games that have these cards. A pause follows the cards, as aid does."""
    rows = records.core.execute(_PAUSED, these_cards(player, deal)).all() if player else []
    return [SavedGame.of(row) for row in rows]


def pause(records: Records, game: SavedGame, now: datetime) -> SavedGame:
    purposes.require(game, "pause")
    is_running = game.begun_at and not game.paused_at and not game.outcome.is_over
    return _saved(records, replace(game, paused_at=now)) if is_running else game


def resume(records: Records, game: SavedGame, now: datetime) -> SavedGame:
    if game.paused_at is None:
        return game
    total = game.paused_milliseconds + max(0, (now - game.paused_at) // timedelta(milliseconds=1))
    return _saved(records, replace(game, paused_at=None, paused_milliseconds=total))


def unless_paused(step: Step) -> Step:
    """The step, refused during a pause: a page that was drawn before the pause must not end it."""

    def checked(game: Game) -> Game:
        if _is_paused(game):
            raise Stale("This game is paused, so nothing was changed.")
        return step(game)

    return checked


def discreet(step: Step) -> Step:
    """The step, whose refusal during a pause gives no reason, since that would tell of the cards."""

    def tried(game: Game) -> Game:
        try:
            return step(game)
        except IllegalMove:
            if _is_paused(game):
                raise IllegalMove(
                    "That cannot be played. The game is paused: read it to see its cards."
                ) from None
            raise

    return tried


def _is_paused(game: Game) -> bool:
    return isinstance(game, SavedGame) and game.paused_at is not None


def _saved(records: Records, game: SavedGame) -> SavedGame:
    clock = {"paused_at": game.paused_at, "paused_milliseconds": game.paused_milliseconds}
    records.exec(update(GameRow).filter_by(id=game.id).values(clock))
    return game
