"""What an operator may see of players, and do to them."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from sqlalchemy import Connection, func, select, update

from app.rules.errors import NotFound, Refusal, quoted
from app.store import boards
from app.store.players import SELECT_PLAYERS, Player
from app.store.tables import FINISHES, GAMES, PLAYERS


@dataclass(frozen=True)
class Listing:
    player: Player
    joined_at: datetime
    games: int


def search(connection: Connection, text: str, count: int) -> list[Listing]:
    """Players whose name holds the text, in any case, the newest first."""
    everyone = select(PLAYERS).order_by(PLAYERS.c.created_at.desc()).execution_options(yield_per=1000)
    with connection.execute(everyone) as rows:
        # SQLite folds the case of ASCII letters only.
        found = list(islice((row for row in rows if text.casefold() in row.name.casefold()), count))
    return [
        Listing(Player(row.id, row.name, row.hidden), row.created_at, _games_of(connection, row.id))
        for row in found
    ]


def identify(connection: Connection, text: str) -> Player:
    """Finds and locks a player, by their id, the id or link of one of their replays, or their whole name."""
    replayed = select(FINISHES.c.player_id).where(FINISHES.c.id == text.rpartition("/replay/")[2])
    for condition in (PLAYERS.c.id == text, PLAYERS.c.id.in_(replayed), PLAYERS.c.name == text):
        rows = connection.execute(SELECT_PLAYERS.where(condition).with_for_update(of=PLAYERS)).all()
        if len(rows) > 1:
            raise Refusal(f"{len(rows)} players are called {quoted(text)}. Give the id of one of them.")
        if rows:
            return Player(*rows[0])
    raise NotFound(f"No player has the id, replay or name {quoted(text)}.")


def set_hidden(connection: Connection, player: Player, hidden: bool) -> Player:
    """A hidden player plays on and keeps their games, but stands on no board."""
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == player.id).values(hidden=hidden))
    player = replace(player, hidden=hidden)
    boards.rebuild(connection, player)
    return player


def _games_of(connection: Connection, player_id: str) -> int:
    played = select(func.count()).where(GAMES.c.player_id == player_id, GAMES.c.begun_at.is_not(None))
    return connection.execute(played).scalar_one()
