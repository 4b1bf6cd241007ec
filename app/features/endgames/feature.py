from app.features.endgames import pages
from app.games.accordion.endgames import RUNGS
from app.play.feature import Feature

FEATURE = Feature(pages=[pages.router], template_globals={"RUNGS": RUNGS})
