"""The endgame ladder. Its rungs count from 1."""

from app.engine.deals import random_number
from app.engine.errors import NotFound, quoted
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.games.accordion.endgames import RUNGS, endgame
from app.games.rule_sets import RULE_SETS
from app.platform.searches.answers import Search
from app.play.visit import Visit

RULES = RULE_SETS["accordion"]
SIZES = {str(rung): size for rung, size in enumerate(RUNGS, 1)}


def new_endgame(visit: Visit, rung: str) -> Game:
    if (size := SIZES.get(rung.lstrip("0"))) is None:
        raise NotFound(f"There is no level {quoted(rung)}. The endgames run from 1 to {len(RUNGS)}.")
    seed = random_number()
    deck = visit.answer(Search(("endgame", size, seed), lambda: endgame(size, seed)))
    return Game(Deal(RULES, deck), purpose=Purpose("endgame", rung.lstrip("0")))


def is_on_rung(deal: Deal, rung: str) -> bool:
    return deal.rules is RULES and len(deal.deck) == SIZES.get(rung)
