"""Looking at a race. A race can end by time alone, so whoever looks brings it up to date."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from fastapi.concurrency import run_in_threadpool

from app.features.clubs.store import Club
from app.features.races import lobby, store
from app.features.races.race import AWAY_AFTER, Race, Racer
from app.features.races.shared_reads import SharedReads
from app.platform.database.connection import Outage
from app.play import deadlines
from app.play.players.store import Player
from app.play.running_site import Site
from app.play.visit import Visit

_KEPT_WAITING_FOR = timedelta(days=1)
_SEATS_TO_CHECK = 3  # A player's latest. They may be in a lobby while an earlier race goes on.
_RACES = SharedReads[Race](fresh_for=timedelta(seconds=0.2))
_PLAYERS = SharedReads[Player | None](fresh_for=timedelta(minutes=1))


def look(visit: Visit, race_id: str) -> tuple[Race, Player | None]:
    race, player = _current(visit.site, race_id), visit.player
    if (own := race.racer(player)) and _is_due_to_be_seen(race, own):
        _see(visit, race, own)
        race = _current(visit.site, race_id)
    return race, player


async def glance(visit: Visit, race_id: str) -> tuple[Race, Player | None]:
    """As `look`, for pages that keep asking: the race may be a moment old, and most need no query."""
    player = await _PLAYERS.get(visit, visit.token or "", lambda: visit.player)
    race = await _RACES.get(visit, race_id, lambda: _current(visit.site, race_id))
    own = race.racer(player)
    # They may have joined, or been merged into another player, since those reads.
    if (own is None and visit.token) or (own and _is_due_to_be_seen(race, own)):
        return await run_in_threadpool(look, visit, race_id)
    return race, player


def theirs(visit: Visit) -> list[tuple[Race, Racer]]:
    """The visitor's current races, the most urgent first. They are noted as present in the first."""
    with visit.reading() as (records, player):
        races = store.latest_of(
            records, player, _SEATS_TO_CHECK, visit.now, since=visit.now - _KEPT_WAITING_FOR
        )
    current = (_caught_up(visit.site, race) for race in races if race.may_go_on)
    found = [(race, own) for race in current if (own := race.racer(player))]
    found.sort(key=lambda seat: _urgency(*seat), reverse=True)
    if found and _is_due_to_be_seen(*found[0]):
        _see(visit, *found[0])
    return found


def open_in(visit: Visit, club: Club) -> Race | None:
    with visit.site.database.reading() as records:
        return lobby.open_in(records, club.id, visit.now)


def prune(site: Site, should_stop: Callable[[], bool]) -> None:
    """The caretaker's chore: removes races that never started."""
    store.prune(site.database, site.clock() - _KEPT_WAITING_FOR, should_stop)


def _urgency(race: Race, own: Racer) -> tuple[bool, bool, datetime]:
    return own.is_playing, not race.shows_cards, race.starts_at or race.gathered_at


def _read(site: Site, race_id: str) -> Race:
    with site.database.reading() as records:
        return store.get(records, race_id, site.clock())


def _current(site: Site, race_id: str) -> Race:
    return _caught_up(site, _read(site, race_id))


def _caught_up(site: Site, race: Race) -> Race:
    sealed = [racer.game.id for racer in race.racers if racer.game and racer.game.is_sealed]
    if not sealed or race.is_being_played:
        return race
    deadlines.catch_up(site, sealed)
    return _read(site, race.id)


def _is_due_to_be_seen(race: Race, racer: Racer) -> bool:
    """Noting a racer's every look would be a write a second."""
    return not race.starts_at and race.is_unseen_for(racer, AWAY_AFTER / 3)


def _see(visit: Visit, race: Race, racer: Racer) -> None:
    with suppress(Outage), visit.site.database.writing() as records:
        lobby.see(records, race, racer, visit.now)
