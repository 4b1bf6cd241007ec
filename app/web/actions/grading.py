"""A deal's grade. Being told it is no aid."""

from contextlib import suppress

from app.analysis.pool import Busy
from app.analysis.practised.grades import Grade, Graded, grade_of, is_graded, offers_grades
from app.game import Deal
from app.web.rates import TooFast
from app.web.searches import Search
from app.web.visit import Visit

_KEEP_SECONDS = 3600
_PATIENCE_SECONDS = 0.1


def has_grade(deal: Deal) -> bool:
    return deal.number is not None and offers_grades(deal.rules)


def known_grade(visit: Visit, deal: Deal) -> Grade | None:
    """None unless it is known in a moment."""
    if has_grade(deal) and visit.site.pool.ready:
        with suppress(Busy, TooFast):
            if graded := visit.site.searches.answer(_search(visit, deal), _PATIENCE_SECONDS):
                return graded.grade
    return None


def grade(visit: Visit, deal: Deal) -> Graded | None:
    """None under rules that have no chance."""
    return visit.answer(_search(visit, deal)) if is_graded(deal) else None


def _search(visit: Visit, deal: Deal) -> Search[Graded | None]:
    return visit.search(("grade", deal), lambda _: grade_of(deal), _KEEP_SECONDS)
