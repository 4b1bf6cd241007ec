"""A player's name and data."""

from typing import Any

from app.rules.errors import NotFound
from app.store import finishes, games, players, transfers
from app.store.finishes import Finish, deal_columns
from app.store.games import SavedGame
from app.store.names import read_name
from app.store.players import Player
from app.web.visit import Visit


def rename(visit: Visit, text: str) -> Player:
    name = read_name(text)
    with visit.writing_as_player() as (records, player):
        return players.rename(records, player, name)


def export(visit: Visit) -> dict[str, Any]:
    with visit.reading() as (records, player):
        if player is None:
            return {"name": None, "games": []}
        played = {game.id: _exported_game(game) for game in games.played(records, player)}
        for finish in finishes.all_of(records, player.id):
            if finish.game_id in played:
                played[finish.game_id]["finishes"].append(_exported_finish(finish))
    return {"name": player.name, "games": list(played.values())}


def erase(visit: Visit) -> None:
    with visit.writing() as (records, player):
        if player:
            players.erase(records, player)
    visit.set_cookie(None)


def issue_transfer(visit: Visit) -> str:
    with visit.writing() as (records, player):
        if player is None:
            raise NotFound("There is nothing to carry over yet. Play a game or choose a name first.")
        return transfers.issue(records, player, visit.now)


def redeem_transfer(visit: Visit, token: str) -> None:
    with visit.writing() as (records, player):
        cookie = transfers.redeem(records, token, player, visit.now)
    visit.set_cookie(cookie)


def _exported_game(game: SavedGame) -> dict[str, Any]:
    columns = deal_columns(game.deal)
    if columns["deal"]:
        del columns["cards"]  # They would give away the stock.
    return {
        "id": game.id,
        **columns,
        "moves": game.moves,
        "aid": game.aid.label,
        "begun_at": game.begun_at,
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
