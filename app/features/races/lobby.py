"""Making, joining, leaving and starting races. Each change holds what is shared, so they take turns."""

import secrets
from datetime import datetime, timedelta

from sqlmodel import col, delete, select, update

from app.engine.errors import LimitReached, Refusal, Unreadable
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.features.races import store
from app.features.races.race import COUNTDOWN, MOST_RACERS, Race
from app.features.races.rows import RaceRow, RacerRow
from app.platform.database.connection import Records
from app.play import strict
from app.play.players.store import Player

_OFFERED_FOR = timedelta(minutes=10)  # On a club's page, after its host was last seen.


class Begun(Refusal):
    code = "race_begun"


class HostOnly(Refusal):
    code = "host_only"


def create(
    records: Records,
    host: Player,
    rules: RuleSet,
    now: datetime,
    club_id: str | None = None,
    previous_id: str | None = None,
) -> Race:
    if rules.is_house_rule:
        raise Unreadable("A race is of accordion or five-piles, with no house rule.")
    race_id = secrets.token_hex(16)
    records.insert(
        RaceRow(id=race_id, rules=rules.name, club_id=club_id, previous_id=previous_id, host_seen_at=now)
    )
    records.insert(RacerRow(race_id=race_id, seat=1, player_id=host.id))
    return store.get(records, race_id, now)


def join(records: Records, player: Player, race_id: str, now: datetime) -> Race:
    race = store.held(records, race_id, now)
    if race.racer(player):
        return race
    if race.starts_at:
        raise Begun("This race has begun, so nobody else can join it.")
    if len(race.racers) >= MOST_RACERS:
        raise LimitReached(f"This race is full: it has its host and {MOST_RACERS - 1} friends.")
    seat = store.seat_range(records, race.id)[1] + 1
    records.insert(RacerRow(race_id=race.id, seat=seat, player_id=player.id))
    return store.get(records, race.id, now)


def leave(records: Records, player: Player | None, race_id: str, now: datetime) -> None:
    """Gives up the player's seat. After a host, whoever joined next is host. An empty race is removed."""
    race = store.held(records, race_id, now)
    racer = store.own_racer(race, player)
    if race.starts_at:
        raise Begun("This race has begun. You can give up your game at the table.")
    records.exec(delete(RacerRow).filter_by(race_id=race.id, player_id=racer.player.id))
    if racer is race.host:
        see_host(records, race, now)
    store.end_empty(records, [race.id])


def start(records: Records, player: Player | None, race_id: str, now: datetime) -> None:
    """Begins the countdown, unless it has begun. Every racer's game is made now, to show at its end."""
    race = store.held(records, race_id, now)
    if store.own_racer(race, player) is not race.host:
        raise HostOnly("Only the host can start the race.")
    if race.starts_at:
        return
    deal, starts_at = strict.draw(race.rules), now + COUNTDOWN
    records.exec(update(RaceRow).filter_by(id=race.id).values(starts_at=starts_at))
    for racer in race.racers:
        game = strict.begin(records, racer.player.id, deal, Purpose("race", race.id), starts_at)
        records.exec(update(RacerRow).filter_by(race_id=race.id, seat=racer.seat).values(game_id=game.id))
    # These are the second seats of merged players, and those of players who are being deleted.
    records.exec(delete(RacerRow).filter_by(race_id=race.id, game_id=None))


def take_over(records: Records, player: Player | None, race_id: str, now: datetime) -> None:
    """Makes the player the host of a race whose host is away."""
    race = store.held(records, race_id, now)
    racer = store.own_racer(race, player)
    if race.starts_at or racer is race.host:
        return
    if not race.is_host_away:
        raise HostOnly("The race has a host again.")
    first = store.seat_range(records, race.id)[0] - 1
    records.exec(update(RacerRow).filter_by(race_id=race.id, seat=racer.seat).values(seat=first))
    see_host(records, race, now)


def see_host(records: Records, race: Race, now: datetime) -> None:
    records.exec(update(RaceRow).filter_by(id=race.id).values(host_seen_at=now))


def rematch(records: Records, player: Player | None, race_id: str, now: datetime) -> str:
    """Joins the race's one rematch if it is still open, or makes it and is its host. Gives its id."""
    race = store.held(records, race_id, now)
    racer = store.own_racer(race, player)
    if racer.is_playing or not race.shows_cards:
        raise Refusal("Finish this race before you ask for a rematch.")
    following = store.find(records, race.rematch_id, now) if race.rematch_id else None
    if following is None:
        # One may be left whose racers are all being deleted.
        records.exec(delete(RaceRow).filter_by(previous_id=race.id))
        return create(records, racer.player, race.rules, now, club_id=race.club_id, previous_id=race.id).id
    return following.id if following.starts_at else join(records, racer.player, following.id, now).id


def open_in(records: Records, club_id: str, now: datetime) -> Race | None:
    """The race that a club's members can join."""
    waiting = select(RaceRow.id).filter_by(club_id=club_id, starts_at=None)
    recent = waiting.where(RaceRow.host_seen_at > now - _OFFERED_FOR)
    race_id = records.exec(recent.order_by(col(RaceRow.host_seen_at).desc()).limit(1)).first()
    return store.find(records, race_id, now) if race_id else None
