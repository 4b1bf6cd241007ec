"""Reading races, and removing them."""

from collections.abc import Callable, Collection, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlmodel import bindparam, col, delete, exists, func, literal, select

from app.engine.errors import NotFound
from app.engine.sentence import Sentence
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

_IS_SEATED = ~col(RacerRow.is_removed)
# A page that is open asks for these several times a second, so they are built once.
_HAS_RACERS = (
    select(RacerRow)
    .join(PlayerRow)
    .where(col(RacerRow.race_id) == RaceRow.id, _IS_SEATED, ~IS_ERASED)
    .exists()
)
_RACE_AND_REMATCH = select(RaceRow).where(
    (col(RaceRow.id) == bindparam("race")) | ((col(RaceRow.previous_id) == bindparam("race")) & _HAS_RACERS)
)
_RACERS = (
    select(RacerRow.seat, col(PlayerRow.id).label("racer_id"), PlayerRow.name, PlayerRow.hidden)
    .add_columns(col(RacerRow.seen_at), col(RacerRow.is_removed), GameRow)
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
    seated = records.core.execute(_RACERS, {"race": race_id}).all()
    shows_cards = bool(row.starts_at and row.starts_at <= now)
    racers = [_racer(seat, shows_cards) for seat in seated if not seat.is_removed]
    if not row.starts_at:
        seats = {racer.player.id: racer for racer in reversed(racers)}  # A merge may have left one with two.
        racers = [racer for racer in racers if seats[racer.player.id] is racer]
    if not racers:
        return None
    return Race(
        row.id,
        now,
        RULE_SETS[row.rules],
        row.club_id,
        row.gathered_at or row.host_seen_at,
        row.starts_at,
        tuple(racers),
        row.previous_id,
        next(iter(rows), None),
        frozenset(seat.racer_id for seat in seated if seat.is_removed),
    )


def present_id(records: Records, race_id: str) -> str:
    """The id of the last rematch that has followed from that race, or else its own."""
    series = select(col(RaceRow.id), literal(0).label("place")).filter_by(id=race_id).cte(recursive=True)
    following = select(RaceRow.id, series.c.place + 1).where(RaceRow.previous_id == series.c.id, _HAS_RACERS)
    series = series.union_all(following)
    return records.exec(select(series.c.id).order_by(series.c.place.desc())).first() or race_id


def latest_of(
    records: Records, player: Player | None, count: int, now: datetime, since: datetime | None = None
) -> list[Race]:
    if player is None:
        return []
    seats = select(RacerRow.race_id).where(RacerRow.player_id == player.id, _IS_SEATED)
    if since:
        seats = seats.where(col(RacerRow.seen_at) > since)
    ids = dict.fromkeys(records.exec(seats.order_by(col(RacerRow.seen_at).desc()).limit(count)))
    return [race for race_id in ids if (race := find(records, race_id, now))]


@lru_cache(maxsize=1024)  # From one read to the next, few racers have moved.
def _racer(row: AnyRow, shows_cards: bool) -> Racer:
    game = SavedGame.of(row) if shows_cards else None
    return Racer(row.seat, Player(row.racer_id, row.name, row.hidden), game, row.seen_at)


def get(records: Records, race_id: str, now: datetime) -> Race:
    if race := find(records, race_id, now):
        return race
    raise NotFound(
        Sentence("There is no such race. The link may be cut short, or its racers left before it began.")
    )


def held(records: Records, race_id: str, now: datetime) -> Race:
    """The race, which nobody else can change until this transaction ends."""
    shared.hold(records)
    return get(records, race_id, now)


def own_racer(race: Race, player: Player | None) -> Racer:
    if racer := race.racer(player):
        return racer
    raise NotFound(Sentence("You have not joined this race."))


def seat_range(records: Records, race_id: str) -> tuple[int, int]:
    """The lowest and highest seats that are taken, counting those that a `Race` leaves out."""
    seats = select(func.min(RacerRow.seat), func.max(RacerRow.seat)).where(RacerRow.race_id == race_id)
    return records.exec(seats).one()


def end_empty(records: Records, race_ids: Collection[str]) -> None:
    has_racers = exists().where(col(RacerRow.race_id) == RaceRow.id, _IS_SEATED)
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
    theirs = (
        select(RaceRow, RacerRow.game_id).join(RacerRow).where(RacerRow.player_id == player.id, _IS_SEATED)
    )
    for row, game_id in records.exec(theirs.order_by(col(RaceRow.host_seen_at))):
        yield {"id": row.id, "rules": row.rules, "starts_at": row.starts_at, "game": game_id}
