from app.features.challenges import actions, pages, store
from app.features.challenges.rows import TakerRow
from app.play.feature import Feature, Part
from app.play.finishes import Finish
from app.play.players.belonging import Belonging, Exported
from app.play.purposes import Terms
from app.play.visit import Visit

BELONGINGS = [Belonging(TakerRow, Exported("challenges", store.exported), hand_over=store.hand_over)]

_RECENT = 6


def _recent(visit: Visit) -> dict[str, object] | None:
    with visit.reading() as (records, player):
        listed = store.page_of(records, player, _RECENT)
    return {"listed": listed} if listed.taken_up else None


def _verdict(visit: Visit, finish: Finish) -> dict[str, object] | None:
    with visit.reading() as (records, player):
        taken = store.ended_by(records, player, finish) if player else None
    return {"taken": taken, "finish": finish, "player": player} if taken else None


FEATURE = Feature(
    parts=[
        Part("my page", "challenges/recent.html", _recent, order=20),
        Part("result", "challenges/verdict.html", _verdict, order=20),
    ],
    on_begin=store.at_beginning,
    tables={"/challenge/{finish_id}": pages.open_challenge},
    purposes=[Terms("challenge", "challenges/purpose.html", fits=actions.could_be_challenge)],
    pages=[pages.router],
    belongings=BELONGINGS,
)
