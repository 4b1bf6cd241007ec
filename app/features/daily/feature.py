from app.features.daily import api, pages, puzzle, stakes, store
from app.features.daily.rows import DailyFinishRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported
from app.play.purposes import Terms

BELONGINGS = [Belonging(DailyFinishRow, Exported("dailies", store.exported), hand_over=store.hand_over)]

FEATURE = Feature(
    tables={"/daily/puzzle/{date}": pages.days_puzzle, "/daily/{rules}/{date}": pages.days_deal},
    purposes=[
        Terms("daily", "daily/deal_purpose.html", is_ranked=True),
        Terms("puzzle", "daily/puzzle_purpose.html", passes_to_replies=True, fits=puzzle.is_of_day),
    ],
    belongings=BELONGINGS,
    pages=[pages.router],
    api=[api.router],
    words=["daily/words.html"],
    template_globals={"days_ago_at_stake": stakes.days_ago_at_stake},
)
