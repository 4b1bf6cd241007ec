from app.features.learn import pages
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router])
