"""Looking at a race. Time alone changes one, so whoever looks brings it up to date."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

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
    if _is_news(race, own := race.racer(player)):
        _see(visit, race, own)
        race = _current(visit.site, race_id)
    return race, player


async def glance(visit: Visit, race_id: str) -> tuple[Race, Player | None]:
    """As `look`, for pages that keep asking: the race may be a moment old, and most need no query."""
    player = await _PLAYERS.get(visit, visit.token or "", lambda: visit.player)
    race = await _RACES.get(visit, race_id, lambda: _current(visit.site, race_id))
    own = race.racer(player)
    # They may have joined, or been merged into another player, since those reads.
    if (own is None and visit.token) or _is_news(race, own):
        return await run_in_threadpool(look, visit, race_id)
    return race, player


def theirs(visit: Visit) -> tuple[Race, Racer] | None:
    """The race that the visitor has now: one that they are playing, or else the latest that may go on."""
    with visit.reading() as (records, player):
        since = visit.now - _KEPT_WAITING_FOR
        seats = store.latest_of(records, player, _SEATS_TO_CHECK, since) if player else []
        races = [race for race_id in seats if (race := store.find(records, race_id, visit.now))]
    found = [(race, own) for race in races if race.may_go_on and (own := race.racer(player))]
    if not found:
        return None
    race, own = max(found, key=lambda pair: (pair[1].is_playing, not pair[0].shows_cards))
    if _is_news(race, own):
        _see(visit, race, own)
    return race, own


def open_in(visit: Visit, club: Club) -> Race | None:
    with visit.site.database.reading() as records:
        return lobby.open_in(records, club.id, visit.now)


def prune(site: Site, should_stop: Callable[[], bool]) -> None:
    """The caretaker's chore: removes races that never started."""
    store.prune(site.database, site.clock() - _KEPT_WAITING_FOR, should_stop)


def _current(site: Site, race_id: str) -> Race:
    with site.database.reading() as records:
        race = store.get(records, race_id, site.clock())
    sealed = [racer.game.id for racer in race.racers if racer.game and racer.game.is_sealed]
    if not sealed or race.is_being_played:
        return race
    deadlines.catch_up(site, sealed)
    with site.database.reading() as records:
        return store.get(records, race_id, site.clock())


def _is_news(race: Race, viewer: Racer | None) -> bool:
    """Noting a racer's every look would be a write a second."""
    return viewer is not None and not race.starts_at and race.is_unseen_for(viewer, AWAY_AFTER / 3)


def _see(visit: Visit, race: Race, racer: Racer | None) -> None:
    with suppress(Outage), visit.site.database.writing() as records:
        if racer:
            lobby.see(records, race, racer, visit.now)
