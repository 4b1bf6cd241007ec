from app.features.ratings import api, ledger, pages
from app.features.ratings.formula import SURE_AFTER
from app.features.ratings.levels import LEVELS, level_of
from app.features.ratings.rows import RatedGameRow, RatingRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.purposes import strict_terms

BELONGINGS = [
    Belonging(
        RatedGameRow,
        Exported("rated_games", ledger.exported),
        hand_over=ledger.hand_over,
        after_merge=ledger.count_after_merge,
    ),
    Belonging(RatingRow, NotExported("The last rated game tells it.")),
]

FEATURE = Feature(
    pages=[pages.router],
    api=[api.router],
    purposes=[strict_terms(ledger.KIND, "ratings/purpose.html")],
    belongings=BELONGINGS,
    template_globals={"LEVELS": LEVELS, "SURE_AFTER": SURE_AFTER, "level_of": level_of},
)
