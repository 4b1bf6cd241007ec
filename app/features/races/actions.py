"""Looking at a race. Time alone changes one, so whoever looks brings it up to date."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from fastapi.concurrency import run_in_threadpool

from app.features.clubs.store import Club
from app.features.races import lobby, store
from app.features.races.race import HOST_IS_AWAY_AFTER, Race, Racer
from app.features.races.shared_reads import SharedReads
from app.platform.database.connection import Outage
from app.play import deadlines
from app.play.players.store import Player
from app.play.running_site import Site
from app.play.visit import Visit

_KEPT_WAITING_FOR = timedelta(days=1)

_RACES = SharedReads[Race](fresh_for=timedelta(seconds=0.2))
_PLAYERS = SharedReads[Player | None](fresh_for=timedelta(minutes=1))


def look(visit: Visit, race_id: str) -> tuple[Race, Player | None]:
    race, player = _current(visit.site, race_id), visit.player
    if _is_news_of_host(race, race.racer(player)):
        _see_host(visit, race)
    return race, player


async def glance(visit: Visit, race_id: str) -> tuple[Race, Racer | None]:
    """As `look`, for pages that keep asking: the race may be a moment old, and most need no query."""
    player = await _PLAYERS.get(visit, visit.token or "", lambda: visit.player)
    race = await _RACES.get(visit, race_id, lambda: _current(visit.site, race_id))
    own = race.racer(player)
    if own is None and visit.token and (player := await run_in_threadpool(lambda: visit.player)):
        # They may have joined, or been merged into another player, since those reads.
        race = await run_in_threadpool(_current, visit.site, race_id)
        own = race.racer(player)
    if _is_news_of_host(race, own):
        await run_in_threadpool(_see_host, visit, race)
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
    sealed = [racer.game for racer in race.racers if racer.game and racer.game.is_sealed]
    if not sealed or any(not game.ended_at and game.deadline and race.now < game.deadline for game in sealed):
        return race
    deadlines.catch_up(site, [game.id for game in sealed])
    with site.database.reading() as records:
        return store.get(records, race_id, site.clock())


def _is_news_of_host(race: Race, viewer: Racer | None) -> bool:
    """Noting the host's every look would be a write a second."""
    return (
        viewer is race.host and not race.starts_at and race.now - race.host_seen_at > HOST_IS_AWAY_AFTER / 4
    )


def _see_host(visit: Visit, race: Race) -> None:
    with suppress(Outage), visit.site.database.writing() as records:
        lobby.see_host(records, race, visit.now)
