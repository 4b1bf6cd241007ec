from app.store import clubs, days, league
from app.store.belongings import Belonging, Exported, NotExported
from app.store.rows.clubs import EntrantRow, MemberRow
from app.store.rows.league import DailyFinishRow, LeagueDayRow, WeekRow

BELONGINGS = [
    Belonging(DailyFinishRow, Exported("dailies", days.exported), hand_over=days.hand_over),
    Belonging(LeagueDayRow, NotExported("Copies of dailies."), is_of_worth=False),
    Belonging(
        WeekRow,
        NotExported("Sums of the dailies."),
        hand_over=league.hand_over,
        after_merge=league.join_open_weeks,
        is_of_worth=False,
    ),
    Belonging(
        MemberRow, Exported("clubs", clubs.exported), hand_over=clubs.hand_over, after_erasing=clubs.end_empty
    ),
    # A merge moves these with their members.
    Belonging(EntrantRow, NotExported("It says only which of the dailies count in a club."), turn=1),
]
