"""A deal's grade. Being told it is no aid."""

from contextlib import suppress

from app.engine.coaching.grades import Grade, Graded, grade_of, graded_deals
from app.engine.errors import Busy
from app.engine.game import Deal
from app.engine.rule_set import RuleSet
from app.platform.rates import TooFast
from app.platform.searches.answers import Search
from app.play import store as game_store
from app.play.visit import Visit

_DRAWS = 50
_KEEP_SECONDS = 3600
_PAR_PATIENCE_SECONDS = 1


def new_deal(visit: Visit, rules: RuleSet, grade: Grade) -> Deal:
    """One that the player has not met, unless they have met nearly all of that grade."""
    with visit.reading() as (records, player):
        for deal in graded_deals(rules, grade, _DRAWS):
            if not game_store.latest(records, player, deal):
                break
    return deal


def known_par(visit: Visit, deal: Deal) -> int | None:
    """None unless it is known in a moment."""
    with suppress(Busy, TooFast):
        if graded := grade(visit, deal, _PAR_PATIENCE_SECONDS):
            return graded.par
    return None


def grade(visit: Visit, deal: Deal, patience: float | None = None) -> Graded | None:
    """None under rules that have no crowd."""
    return visit.answer(Search(("grade", deal), lambda: grade_of(deal), _KEEP_SECONDS), patience)
