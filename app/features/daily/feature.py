from app.features.daily import api, pages, store
from app.features.daily.rows import DailyFinishRow
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported

BELONGINGS = [Belonging(DailyFinishRow, Exported("dailies", store.exported), hand_over=store.hand_over)]

FEATURE = Feature(belongings=BELONGINGS, pages=[pages.router], api=[api.router], words=["daily/words.html"])
