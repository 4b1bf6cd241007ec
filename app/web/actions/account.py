"""A player's name and data."""

from typing import Any

from app.rules.errors import NotFound
from app.store import attempts, finishes, players, transfers
from app.store.attempts import Attempt
from app.store.finishes import Finish, deal_columns
from app.store.names import read_name
from app.store.players import Player
from app.web.visit import Visit


def rename(visit: Visit, text: str) -> Player:
    name = read_name(text)
    with visit.writing_as_player() as (connection, player):
        return players.rename(connection, player, name)


def export(visit: Visit) -> dict[str, Any]:
    with visit.reading() as (connection, player):
        if player is None:
            return {"name": None, "games": []}
        games = {attempt.id: _exported_game(attempt) for attempt in attempts.played(connection, player)}
        for finish in finishes.all_of(connection, player.id):
            if finish.game_id in games:
                games[finish.game_id]["finishes"].append(_exported_finish(finish))
    return {"name": player.name, "games": list(games.values())}


def erase(visit: Visit) -> None:
    with visit.writing() as (connection, player):
        if player:
            players.erase(connection, player)
    visit.set_cookie(None)


def issue_transfer(visit: Visit) -> str:
    with visit.writing() as (connection, player):
        if player is None:
            raise NotFound("There is nothing to carry over yet. Play a game or choose a name first.")
        return transfers.issue(connection, player, visit.now)


def redeem_transfer(visit: Visit, token: str) -> None:
    with visit.writing() as (connection, player):
        cookie = transfers.redeem(connection, token, player, visit.now)
    visit.set_cookie(cookie)


def _exported_game(attempt: Attempt) -> dict[str, Any]:
    columns = deal_columns(attempt.game.deal)
    if columns["deal"]:
        del columns["cards"]  # They would give away the stock.
    return {
        "id": attempt.id,
        **columns,
        "moves": attempt.game.moves,
        "aid": attempt.aid.label,
        "begun_at": attempt.begun_at,
        "finishes": [],
    }


def _exported_finish(finish: Finish) -> dict[str, Any]:
    return {
        "id": finish.id,
        "moves": finish.game.moves,
        "score": finish.score,
        "aid": finish.aid.label,
        "seconds": finish.milliseconds / 1000,
        "finished_at": finish.finished_at,
    }
