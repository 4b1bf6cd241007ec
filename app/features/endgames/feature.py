from app.features.endgames import actions, pages
from app.games.accordion.endgames import RUNGS
from app.play.feature import Feature
from app.play.purposes import Terms

FEATURE = Feature(
    purposes=[Terms("endgame", "endgames/purpose.html", passes_to_replies=True, fits=actions.is_on_rung)],
    pages=[pages.router],
    template_globals={"RUNGS": RUNGS},
)
