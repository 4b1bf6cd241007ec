from app.features.challenges import actions, pages, store
from app.features.challenges.rows import TakerRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported
from app.play.purposes import Terms

BELONGINGS = [Belonging(TakerRow, Exported("challenges", store.exported), hand_over=store.hand_over)]

FEATURE = Feature(
    tables={"/challenge/{finish_id}": pages.open_challenge},
    purposes=[Terms("challenge", "challenges/purpose.html", fits=actions.could_be_challenge)],
    pages=[pages.router],
    belongings=BELONGINGS,
)
