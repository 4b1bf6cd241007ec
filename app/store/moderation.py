"""What an operator may see of players, and do to them."""

import re
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import islice

from sqlmodel import col, func, select, update

from app.rules.errors import NotFound, Refusal, quoted
from app.store import batches, finishes, players, standings
from app.store.boards import start_of
from app.store.database import Database, Records
from app.store.players import Player
from app.store.rows.boards import StandingRow
from app.store.rows.games import FinishRow, GameRow
from app.store.rows.players import PlayerRow

_PLAYERS = select(PlayerRow).filter_by(left_at=None)
_STANDS = select(StandingRow).filter_by(
    player_id=FinishRow.player_id,
    period="all",
    rules=FinishRow.rules,
    since=start_of("all", date.min),
    deal=FinishRow.deal,
    most_aid=FinishRow.aid,
    finish_id=FinishRow.id,
)
# Release 1.0.0 kept no standings for a hidden player, so these may never have been entered.
_NOT_SEEN_TO_STAND = select(FinishRow.id).where(col(FinishRow.deal).is_not(None), ~_STANDS.exists())


@dataclass(frozen=True)
class Listing:
    player: Player
    joined_at: datetime
    games: int


def search(records: Records, text: str, count: int) -> list[Listing]:
    """Players whose name holds the text, in any case, the newest first."""
    everyone = _PLAYERS.order_by(col(PlayerRow.created_at).desc()).execution_options(yield_per=1000)
    with records.exec(everyone) as rows:
        # SQLite folds the case of ASCII letters only.
        found = list(islice((row for row in rows if text.casefold() in row.name.casefold()), count))
    return [Listing(Player.of(row), row.created_at, _games_of(records, row.id)) for row in found]


def identify(records: Records, text: str) -> Player:
    """Finds and locks a player, by their id, the id or link of one of their finishes, or their whole name."""
    text = text.encode(errors="replace").decode()
    replayed = select(FinishRow.player_id).where(FinishRow.id == re.split("/replay/|/challenge/", text)[-1])
    for condition in (PlayerRow.id == text, col(PlayerRow.id).in_(replayed), PlayerRow.name == text):
        rows = records.exec(_PLAYERS.where(condition)).all()
        if len(rows) > 1:
            raise Refusal(f"{len(rows)} players are called {quoted(text)}. Give the id of one of them.")
        if rows:
            return _locked(records, rows[0].id)
    raise NotFound(f"No player has the id, replay or name {quoted(text)}.")


def set_hidden(records: Records, player: Player, hidden: bool) -> Player:
    """A hidden player plays on and keeps their standings, which boards pass over."""
    records.exec(update(PlayerRow).filter_by(id=player.id).values(hidden=hidden))
    return replace(player, hidden=hidden)


def unhide(database: Database, player: Player, today: date) -> Player:
    """They come back to every board at once, at the end. Until then it may be stopped, and begun again."""
    with database.reading() as records:
        to_enter = list(records.exec(_NOT_SEEN_TO_STAND.filter_by(player_id=player.id)))

    def step(records: Records) -> bool:
        locked = _locked(records, player.id)
        some = [to_enter.pop() for _ in to_enter[: batches.GAMES_AT_A_TIME]]
        standings.enter_all(records, finishes.among(records, some), today)
        if not to_enter:
            set_hidden(records, locked, False)
        return not to_enter

    batches.in_turns(database, step)
    return replace(player, hidden=False)


def _locked(records: Records, player_id: str) -> Player:
    row = players.lock(records, player_id).get(player_id)
    if row and (player := players.present(row)):
        return player
    raise NotFound(f"Player {player_id} has just been deleted, or merged into another.")


def _games_of(records: Records, player_id: str) -> int:
    played = select(func.count()).where(GameRow.player_id == player_id, col(GameRow.begun_at).is_not(None))
    return records.exec(played).one()
