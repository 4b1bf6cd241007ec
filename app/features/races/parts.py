"""What races show on pages that several features share."""

from app.features.races import actions, live, store
from app.play import addresses, deadlines
from app.play.feature import Part
from app.play.visit import Visit

_LATEST = 5


def _banner(visit: Visit) -> dict[str, object] | None:
    """A race's own page and table follow it themselves."""
    path, race_id = visit.request.url.path, visit.request.path_params.get("race_id")
    if visit.token is None or path == f"/race/{race_id}":
        return None
    found = actions.theirs(visit)
    if not found or path in [addresses.of_game(own.game) for _, own in found if own.game and own.is_playing]:
        return None
    race, own = found[0]
    return {"race": race, "own": own, "stage": live.banner_stage(race, own), "is_whole": True}


def _latest(visit: Visit) -> dict[str, object]:
    deadlines.catch_up_player(visit)
    with visit.reading() as (records, player):
        return {"races": store.latest_of(records, player, _LATEST, visit.now), "player": player}


PARTS = [
    Part("every page", "races/banner.html", _banner),
    Part("friends", "races/latest.html", _latest, order=20),
]
