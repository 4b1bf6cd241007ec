from app.features.clubs import api, pages, store
from app.features.clubs.rows import EntrantRow, MemberRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported, NotExported

BELONGINGS = [
    Belonging(
        MemberRow, Exported("clubs", store.exported), hand_over=store.hand_over, after_erasing=store.end_empty
    ),
    # A merge moves these with their members.
    Belonging(EntrantRow, NotExported("It says only which of the dailies count in a club."), turn=1),
]

FEATURE = Feature(belongings=BELONGINGS, pages=[pages.router], api=[api.router])
