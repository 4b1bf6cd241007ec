from app.features.analysis import pages, review_pages
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router, review_pages.router])
