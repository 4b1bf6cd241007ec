from app.features.analysis import pages, review_pages
from app.platform.web.words import cards_named
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router, review_pages.router], template_globals={"cards_named": cards_named})
