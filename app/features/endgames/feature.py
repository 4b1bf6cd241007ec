from app.features.endgames import pages
from app.games.accordion.endgames import RUNGS
from app.play import history
from app.play.feature import Feature, Part
from app.play.purposes import Terms
from app.play.visit import Visit


def _ladder(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        won = set(map(int, history.subjects_won(records, player, pages.RULES, "endgame")))
    return {"rungs_won": won, "reached": min(max(won, default=0) + 1, len(RUNGS))}


FEATURE = Feature(
    parts=[Part("puzzles", "endgames/ladder.html", _ladder, order=60)],
    purposes=[Terms("endgame", "endgames/purpose.html", passes_to_replies=True, fits=pages.is_on_rung)],
    pages=[pages.router],
    redirects={"/endgames": "/puzzles#endgames"},
    template_globals={"RUNGS": RUNGS},
)
