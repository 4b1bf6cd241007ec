"""Reading races, and removing them."""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlmodel import bindparam, col, delete, exists, func, select

from app.engine.errors import NotFound
from app.features.races.race import Race, Racer
from app.features.races.rows import RaceRow, RacerRow
from app.games.rule_sets import RULE_SETS
from app.platform.database import batches
from app.platform.database.connection import Database, Records
from app.platform.database.rows import AnyRow, could_be_id
from app.play.players import shared
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_ERASED, Player
from app.play.rows import GameRow
from app.play.saved_game import SavedGame

# A page that is open asks for these several times a second, so they are built once.
_RACE_AND_REMATCH = select(RaceRow).where(
    (col(RaceRow.id) == bindparam("race")) | (col(RaceRow.previous_id) == bindparam("race"))
)
_RACERS = (
    select(RacerRow.seat, col(PlayerRow.id).label("racer_id"), PlayerRow.name, PlayerRow.hidden)
    .add_columns(GameRow)
    .join_from(RacerRow, PlayerRow)
    .outerjoin(GameRow, col(GameRow.id) == RacerRow.game_id)
    .where(col(RacerRow.race_id) == bindparam("race"), ~IS_ERASED)
    .order_by(col(RacerRow.seat))
)


def find(records: Records, race_id: str, now: datetime) -> Race | None:
    if not could_be_id(race_id):
        return None
    rows = {row.id: row for row in records.core.execute(_RACE_AND_REMATCH, {"race": race_id})}
    if not (row := rows.pop(race_id, None)):
        return None
    racers = _racers(records, row.id, shows_cards=bool(row.starts_at and row.starts_at <= now))
    awaited: tuple[str, ...] = ()
    if not row.starts_at:
        seats = {racer.player.id: racer for racer in reversed(racers)}  # A merge may have left one with two.
        racers = [racer for racer in racers if seats[racer.player.id] is racer]
        before = _racers(records, row.previous_id, shows_cards=False) if row.previous_id else []
        awaited = tuple(racer.name_for(None) for racer in before if racer.player.id not in seats)
    if not racers:
        return None
    return Race(
        row.id,
        now,
        RULE_SETS[row.rules],
        row.club_id,
        row.host_seen_at,
        row.starts_at,
        tuple(racers),
        row.previous_id,
        next(iter(rows), None),
        awaited,
    )


def _racers(records: Records, race_id: str, *, shows_cards: bool) -> list[Racer]:
    return [_racer(row, shows_cards) for row in records.core.execute(_RACERS, {"race": race_id}).all()]


@lru_cache(maxsize=1024)  # From one read to the next, few racers have moved.
def _racer(row: AnyRow, shows_cards: bool) -> Racer:
    return Racer(
        row.seat, Player(row.racer_id, row.name, row.hidden), SavedGame.of(row) if shows_cards else None
    )


def get(records: Records, race_id: str, now: datetime) -> Race:
    if race := find(records, race_id, now):
        return race
    raise NotFound("There is no such race. The link may be cut short, or its racers left before it began.")


def held(records: Records, race_id: str, now: datetime) -> Race:
    """The race, which nobody else can change until this transaction ends."""
    shared.hold(records)
    return get(records, race_id, now)


def own_racer(race: Race, player: Player | None) -> Racer:
    if racer := race.racer(player):
        return racer
    raise NotFound("You have not joined this race.")


def seat_range(records: Records, race_id: str) -> tuple[int, int]:
    """The lowest and highest seats that are taken, counting those that a `Race` leaves out."""
    seats = select(func.min(RacerRow.seat), func.max(RacerRow.seat)).where(RacerRow.race_id == race_id)
    return records.exec(seats).one()


def end_empty(records: Records, race_ids: Collection[str]) -> None:
    has_racers = exists().where(col(RacerRow.race_id) == RaceRow.id)
    records.exec(delete(RaceRow).where(col(RaceRow.id).in_(race_ids), ~has_racers))


def prune(
    database: Database,
    before: datetime,
    should_stop: Callable[[], bool] = lambda: False,
    *,
    dry_run: bool = False,
) -> int:
    """Removes the races that never started, and whose hosts were last seen before then. Gives their count."""
    waiting = select(RaceRow.id).filter_by(starts_at=None).where(RaceRow.host_seen_at < before)
    some = delete(RaceRow).where(col(RaceRow.id).in_(waiting.limit(batches.GAMES_AT_A_TIME)))

    def step(records: Records) -> bool:
        shared.hold(records)
        return not records.exec(some).rowcount

    with database.reading() as records:
        count = records.exec(select(func.count()).select_from(waiting.subquery())).one()
    if count and not dry_run:
        batches.in_turns(database, step, should_stop)
    return count


def exported(records: Records, player: Player) -> Iterator[dict[str, Any]]:
    """The player's races, without the other racers. Each game is among the player's games."""
    theirs = select(RaceRow, RacerRow.game_id).join(RacerRow).where(RacerRow.player_id == player.id)
    for row, game_id in records.exec(theirs.order_by(col(RaceRow.host_seen_at))):
        yield {"id": row.id, "rules": row.rules, "starts_at": row.starts_at, "game": game_id}
