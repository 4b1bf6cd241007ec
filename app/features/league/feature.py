from app.features.league import api, pages, store
from app.features.league.rows import LeagueDayRow, WeekRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, NotExported

BELONGINGS = [
    Belonging(LeagueDayRow, NotExported("Copies of dailies."), prevents_pruning=False),
    Belonging(
        WeekRow,
        NotExported("Sums of the dailies."),
        hand_over=store.hand_over,
        after_merge=store.join_open_weeks,
        prevents_pruning=False,
    ),
]

FEATURE = Feature(pages=[pages.router], api=[api.router], belongings=BELONGINGS, on_finish=store.enter)
