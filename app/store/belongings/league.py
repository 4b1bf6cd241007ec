from app.store import clubs, days
from app.store.belongings import Belonging, Exported, NotExported
from app.store.rows.clubs import MemberRow
from app.store.rows.league import DailyFinishRow, WeekRow

BELONGINGS = [
    Belonging(
        DailyFinishRow, Exported("dailies", days.exported), before_merge=days.hand_over, refresh=days.refresh
    ),
    Belonging(WeekRow, NotExported("Sums of the dailies."), is_of_worth=False),
    Belonging(
        MemberRow,
        Exported("clubs", clubs.exported),
        before_merge=clubs.hand_over,
        before_erase=clubs.leave_all,
    ),
]
