"""The endgames. The code calls their levels rungs, and counts them from 1."""

from fastapi import APIRouter, Response

from app.engine.deals import random_number
from app.engine.errors import NotFound, quoted
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.engine.sentence import Sentence
from app.games.accordion.endgames import RUNGS, endgame
from app.games.rule_sets import RULE_SETS
from app.platform.searches.answers import Search
from app.platform.web.rendering import redirect
from app.play import addresses
from app.play.visit import CurrentVisit

router = APIRouter()

RULES = RULE_SETS["accordion"]
SIZES = {str(rung): size for rung, size in enumerate(RUNGS, 1)}


@router.get("/endgames/{rung}")
def new_endgame(visit: CurrentVisit, rung: str) -> Response:
    if (size := SIZES.get(rung.lstrip("0"))) is None:
        raise NotFound(
            Sentence(
                "There is no level %(text)s. The endgames run from 1 to %(last)s.",
                text=quoted(rung),
                last=len(RUNGS),
            )
        )
    seed = random_number()
    deck = visit.answer(Search(("endgame", size, seed), lambda: endgame(size, seed)))
    game = Game(Deal(RULES, deck), purpose=Purpose("endgame", rung.lstrip("0")))
    return redirect(visit.request, addresses.of_game(game))


def is_on_rung(deal: Deal, rung: str) -> bool:
    return deal.rules is RULES and len(deal.deck) == SIZES.get(rung)
