"""A deal's grade, for a page that must not wait for it. Being told it is no aid."""

from contextlib import suppress

from app.analysis.pool import Busy
from app.analysis.practised.grades import Grade, grade_of, offers_grades
from app.game import Deal
from app.web.rates import TooFast
from app.web.visit import Visit

_KEEP_SECONDS = 3600
_PATIENCE_SECONDS = 0.1


def has_grade(deal: Deal) -> bool:
    return deal.number is not None and offers_grades(deal.rules)


def known_grade(visit: Visit, deal: Deal) -> Grade | None:
    """None unless it is known in a moment."""
    if has_grade(deal) and visit.site.pool.ready:
        with suppress(Busy, TooFast):
            search = visit.search(("grade", deal), lambda _: grade_of(deal), _KEEP_SECONDS)
            if graded := visit.site.searches.answer(search, _PATIENCE_SECONDS):
                return graded.grade
    return None
