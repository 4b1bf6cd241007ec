from app.features.ratings import actions, api, ledger, pages, scoring, store, uptime
from app.features.ratings.formula import LEVELS, SURE_AFTER, level_of
from app.features.ratings.rows import KIND, RatedGameRow, RatingRow
from app.play.feature import Feature, Part
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.purposes import strict_terms
from app.play.running_site import Chore
from app.play.saved_game import SavedGame
from app.play.visit import Visit


def _change(visit: Visit, game: SavedGame) -> dict[str, object] | None:
    """Only reads, since waiting for the crowd at each game of a list would add up."""
    if not actions.is_rated(game):
        return None
    with visit.site.database.reading() as records:
        change = store.changes(records, [game.id]).get(game.id)
    return {"change": change} if change else None


FEATURE = Feature(
    pages=[pages.router],
    api=[api.router],
    parts=[
        Part("my page", "ratings/own.html", lambda visit: {"ratings": actions.own_ratings(visit)}, order=30),
        Part("listed game", "ratings/listed.html", _change),
    ],
    purposes=[strict_terms(KIND, "ratings/purpose.html")],
    belongings=[
        Belonging(RatedGameRow, Exported("rated_games", ledger.exported)),
        Belonging(RatingRow, NotExported("The last rated game tells it."), hand_over=ledger.hand_over),
    ],
    chores=[Chore(scoring.catch_up_all), Chore(uptime.note, uptime.INTERVAL.total_seconds())],
    on_strict_end=ledger.enter,
    template_globals={"LEVELS": LEVELS, "SURE_AFTER": SURE_AFTER, "level_of": level_of},
)
