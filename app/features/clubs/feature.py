from app.features.clubs import api, pages, store
from app.features.clubs.rows import EntrantRow, MemberRow
from app.play.feature import Feature, Part
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.visit import Visit

BELONGINGS = [
    Belonging(
        MemberRow, Exported("clubs", store.exported), hand_over=store.hand_over, after_erasing=store.end_empty
    ),
    # A merge moves these with their members.
    Belonging(EntrantRow, NotExported("It says only which of the dailies count in a club."), turn=1),
]


def _theirs(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        return (store.page_of(records, player) if player else store.Page([], None))._asdict()


FEATURE = Feature(
    belongings=BELONGINGS,
    pages=[pages.router],
    api=[api.router],
    parts=[Part("friends", "clubs/offer.html", _theirs, order=30)],
)
