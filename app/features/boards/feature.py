from app.features.boards import api, pages
from app.features.boards.words import ordinal
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router], api=[api.router], template_filters={"ordinal": ordinal})
