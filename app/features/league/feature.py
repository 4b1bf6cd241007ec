from app.features.clubs import store as clubs
from app.features.clubs.rows import EntrantRow, MemberRow
from app.features.daily import store as days
from app.features.daily.rows import DailyFinishRow, LeagueDayRow, WeekRow
from app.features.league import api, pages, store
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported, NotExported

BELONGINGS = [
    Belonging(DailyFinishRow, Exported("dailies", days.exported), hand_over=days.hand_over),
    Belonging(LeagueDayRow, NotExported("Copies of dailies."), is_of_worth=False),
    Belonging(
        WeekRow,
        NotExported("Sums of the dailies."),
        hand_over=store.hand_over,
        after_merge=store.join_open_weeks,
        is_of_worth=False,
    ),
    Belonging(
        MemberRow, Exported("clubs", clubs.exported), hand_over=clubs.hand_over, after_erasing=clubs.end_empty
    ),
    # A merge moves these with their members.
    Belonging(EntrantRow, NotExported("It says only which of the dailies count in a club."), turn=1),
]

FEATURE = Feature(pages=[pages.router], api=[api.router], belongings=BELONGINGS)
