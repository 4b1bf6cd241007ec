from app.features.previews import pages
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router], words=["previews/words.html"])
