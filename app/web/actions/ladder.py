"""The endgame ladder. Its rungs count from 1."""

from app.analysis.endgames import RUNGS, endgame
from app.game import Deal, Game
from app.purpose import Purpose
from app.rules.deals import random_number
from app.rules.errors import NotFound, quoted
from app.rules.rule_sets import RULE_SETS
from app.store import statistics
from app.web import purposes
from app.web.searches.answers import Search
from app.web.visit import Visit

RULES = RULE_SETS["accordion"]
SIZES = {str(rung): size for rung, size in enumerate(RUNGS, 1)}


def new_endgame(visit: Visit, rung: str) -> Game:
    if (size := SIZES.get(rung.lstrip("0"))) is None:
        raise NotFound(f"There is no rung {quoted(rung)}. The ladder runs from 1 to {len(RUNGS)}.")
    seed = random_number()
    deck = visit.answer(Search(("endgame", size, seed), lambda: endgame(size, seed)))
    return Game(Deal(RULES, deck), purpose=Purpose("endgame", rung.lstrip("0")))


@purposes.fits("endgame")
def is_on_rung(deal: Deal, rung: str) -> bool:
    return deal.rules is RULES and len(deal.deck) == SIZES.get(rung)


def rungs_won(visit: Visit) -> set[int]:
    with visit.reading() as (records, player):
        scores = statistics.best_scores(records, player, "endgame")
    return {int(rung) for rung, score in scores.items() if RULES.family.outcome(score).won}
