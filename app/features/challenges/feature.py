from app.features.challenges import pages, store
from app.features.challenges.rows import DuelRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported

BELONGINGS = [Belonging(DuelRow, Exported("challenges", store.exported), hand_over=store.hand_over)]

FEATURE = Feature(pages=[pages.router], belongings=BELONGINGS)
