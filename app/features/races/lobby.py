"""Making, joining, leaving and starting races. Each change calls `shared.hold`, so changes take turns."""

import secrets
from datetime import datetime, timedelta

from sqlmodel import col, delete, select, update

from app.engine.errors import LimitReached, Refusal, Unreadable
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.features.races import store
from app.features.races.race import AWAY_AFTER, COUNTDOWN, MOST_RACERS, Race, Racer
from app.features.races.rows import RaceRow, RacerRow
from app.platform.database.connection import Records
from app.play import strict
from app.play.players import shared
from app.play.players.store import Player

_TIME_TO_HEAR = timedelta(seconds=6)  # Time to learn of a rematch, before a racer counts as away.
_OFFERED_FOR = timedelta(minutes=10)  # On a club's page, after its host was last seen.


class Begun(Refusal):
    code = "race_begun"


class HostOnly(Refusal):
    code = "host_only"


class Removed(Refusal):
    code = "removed"


def create(
    records: Records,
    host: Player,
    rules: RuleSet,
    now: datetime,
    club_id: str | None = None,
    previous_id: str | None = None,
) -> Race:
    if rules.is_house_rule:
        raise Unreadable(Sentence("A race is of accordion or five-piles, with no house rule."))
    race_id = secrets.token_hex(16)
    times = {"host_seen_at": now, "gathered_at": now}
    records.insert(RaceRow(id=race_id, rules=rules.name, club_id=club_id, previous_id=previous_id, **times))
    records.insert(RacerRow(race_id=race_id, seat=1, player_id=host.id, seen_at=now))
    return store.get(records, race_id, now)


def join(records: Records, player: Player, race_id: str, now: datetime) -> Race:
    race = store.held(records, race_id, now)
    if race.racer(player):
        return race
    if race.starts_at:
        raise Begun(Sentence("This race has begun, so nobody else can join it."))
    if player.id in race.removed_ids:
        raise Removed(Sentence("The host has removed you from this race."))
    if race.is_full:
        raise LimitReached(
            Sentence("This race is full: it has its host and %(most)s friends.", most=MOST_RACERS - 1)
        )
    seat = store.seat_range(records, race.id)[1] + 1
    records.insert(RacerRow(race_id=race.id, seat=seat, player_id=player.id, seen_at=now))
    _restart_wait(records, race, now)
    return store.get(records, race.id, now)


def leave(records: Records, player: Player | None, race_id: str, now: datetime) -> None:
    """Gives up the player's seat. After a host, whoever joined next is host. An empty race is removed."""
    race = store.held(records, race_id, now)
    racer = store.own_racer(race, player)
    if race.starts_at:
        raise Begun(Sentence("This race has begun. You can give up your game at the table."))
    records.exec(delete(RacerRow).filter_by(race_id=race.id, player_id=racer.player.id))
    if racer is race.host:
        _restart_wait(records, race, now)
    store.end_empty(records, [race.id])


def remove(records: Records, player: Player | None, race_id: str, racer_id: str, now: datetime) -> None:
    """Takes a racer's seat away, in this race and its rematches."""
    race = _hosted(records, player, race_id, now)
    if race.starts_at:
        raise Begun(Sentence("This race has begun, so nobody can be removed."))
    for racer in race.racers[1:]:
        if racer.player.id == racer_id:
            records.exec(
                update(RacerRow).filter_by(race_id=race.id, player_id=racer_id).values(is_removed=True)
            )


def start(
    records: Records, player: Player | None, race_id: str, now: datetime, *, without_absent: bool = False
) -> None:
    """Begins the countdown, unless it has begun. The games are made now, and show when it ends."""
    race = _hosted(records, player, race_id, now)
    if race.starts_at:
        return
    deal, starts_at = strict.draw(race.rules), now + COUNTDOWN
    records.exec(update(RaceRow).filter_by(id=race.id).values(starts_at=starts_at))
    for racer in race.racers:
        if racer is race.host or not (without_absent and racer in race.absent):
            game = strict.begin(records, racer.player.id, deal, Purpose("race", race.id), starts_at)
            seat = update(RacerRow).filter_by(race_id=race.id, seat=racer.seat)
            records.exec(seat.values(game_id=game.id, seen_at=starts_at))
    # Besides the absent, these are the second seats of merged players, and players who are being deleted.
    records.exec(delete(RacerRow).filter_by(race_id=race.id, game_id=None, is_removed=False))


def take_over(records: Records, player: Player | None, race_id: str, now: datetime) -> None:
    """Makes the player the host of a race whose host is away, or does not start it."""
    race = store.held(records, race_id, now)
    racer = store.own_racer(race, player)
    if race.starts_at or racer is race.host:
        return
    if not race.may_be_taken_over:
        raise HostOnly(Sentence("The race has a host again."))
    first = store.seat_range(records, race.id)[0] - 1
    records.exec(update(RacerRow).filter_by(race_id=race.id, seat=racer.seat).values(seat=first, seen_at=now))
    _restart_wait(records, race, now)


def see(records: Records, race: Race, racer: Racer, now: datetime) -> None:
    """Notes that a racer in the lobby has the site open."""
    shared.hold(records)
    seat = update(RacerRow).filter_by(race_id=race.id, player_id=racer.player.id, game_id=None)
    records.exec(seat.values(seen_at=now))
    if racer is race.host:
        records.exec(update(RaceRow).filter_by(id=race.id).values(host_seen_at=now))


def rematch(records: Records, player: Player | None, race_id: str, now: datetime) -> None:
    """Makes the race's one rematch, unless it has one. The player is its host, and every racer has a seat."""
    race = store.held(records, race_id, now)
    host = store.own_racer(race, player)
    if host.is_playing or not race.shows_cards:
        raise Refusal(Sentence("Finish this race before you ask for a rematch."))
    if race.rematch_id:
        return
    # An earlier rematch may remain, if all its racers are being deleted.
    records.exec(delete(RaceRow).filter_by(previous_id=race.id))
    following = create(records, host.player, race.rules, now, race.club_id, previous_id=race.id)
    racer_ids = dict.fromkeys(racer.player.id for racer in race.racers)
    others = [each for each in racer_ids | dict.fromkeys(race.removed_ids) if each != host.player.id]
    for seat, player_id in enumerate(others, following.host.seat + 1):
        seat_row = RacerRow(
            race_id=following.id, seat=seat, player_id=player_id, is_removed=player_id not in racer_ids
        )
        seat_row.seen_at = now - AWAY_AFTER + _TIME_TO_HEAR
        records.insert(seat_row)


def _hosted(records: Records, player: Player | None, race_id: str, now: datetime) -> Race:
    race = store.held(records, race_id, now)
    if store.own_racer(race, player) is not race.host:
        raise HostOnly(Sentence("Only the host can do that."))
    return race


def _restart_wait(records: Records, race: Race, now: datetime) -> None:
    records.exec(update(RaceRow).filter_by(id=race.id).values(gathered_at=now, host_seen_at=now))


def open_in(records: Records, club_id: str, now: datetime) -> Race | None:
    """The race that a club's members can join."""
    waiting = select(RaceRow.id).filter_by(club_id=club_id, starts_at=None)
    recent = waiting.where(RaceRow.host_seen_at > now - _OFFERED_FOR)
    race_id = records.exec(recent.order_by(col(RaceRow.host_seen_at).desc()).limit(1)).first()
    return store.find(records, race_id, now) if race_id else None
