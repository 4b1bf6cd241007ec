"""What races show on pages that several features share."""

from app.features.races import actions, live, store
from app.play import addresses, deadlines
from app.play.feature import Part
from app.play.visit import Visit

_LATEST = 5


def _banner(visit: Visit) -> dict[str, object] | None:
    """A race's own page and table follow it themselves."""
    path = visit.request.url.path
    if visit.token is None or (found := actions.theirs(visit)) is None:
        return None
    race, own = found
    is_at_table = own.is_playing and own.game and path == addresses.of_game(own.game)
    if is_at_table or path.removesuffix(visit.request.path_params.get("race_id", "")) == "/race/":
        return None
    return {"race": race, "own": own, "stage": live.banner_stage(race, own), "is_whole": True}


def _latest(visit: Visit) -> dict[str, object]:
    deadlines.catch_up_player(visit)
    with visit.reading() as (records, player):
        seats = store.latest_of(records, player, _LATEST) if player else []
        races = [race for race_id in seats if (race := store.find(records, race_id, visit.now))]
    return {"races": races, "player": player}


PARTS = [
    Part("every page", "races/banner.html", _banner),
    Part("friends", "races/latest.html", _latest, order=20),
]
