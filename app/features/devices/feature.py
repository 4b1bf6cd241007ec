from app.features.devices import pages
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router])
