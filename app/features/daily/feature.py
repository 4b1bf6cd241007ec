from app.features.daily import api, pages
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router], api=[api.router], words=["daily/words.html"])
