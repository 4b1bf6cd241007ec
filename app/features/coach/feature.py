from app.features.coach import (
    api,
    pages,  # noqa: F401
    review_pages,
    summary_pages,
)
from app.features.coach.grades import has_grade, offers_grades_at
from app.play.feature import Feature

FEATURE = Feature(
    pages=[review_pages.router, summary_pages.router],
    api=[api.router],
    words=["coach/words.html"],
    template_globals={"has_grade": has_grade, "offers_grades_at": offers_grades_at},
)
