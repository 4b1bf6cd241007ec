from app.engine.coaching.grades import offers_grades
from app.features.coach import api
from app.features.coach.buttons import BUTTONS
from app.features.coach.grades import has_grade
from app.play.feature import Feature

FEATURE = Feature(
    buttons=BUTTONS,
    api=[api.router],
    words=["coach/hints.html", "coach/words.html"],
    template_globals={"has_grade": has_grade, "offers_grades": offers_grades},
)
