from app.features.daily import actions, api, dates, known_deals, pages, parts, puzzle, stakes, store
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
    parts=parts.PARTS,
    before_begin=actions.recognise,
    cost_of_help=stakes.cost_of_help,
    purpose_of_deal=known_deals.purpose_of,
    on_finish=store.enter,
    template_globals={"date_of": dates.date_of, "day_of": dates.day_of, "daily_address": pages.daily_address},
)
