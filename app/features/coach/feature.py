from app.engine.coaching.course import in_course_words
from app.engine.coaching.grades import listed_grade, offers_grades
from app.features.coach import api
from app.features.coach.buttons import BUTTONS
from app.play.feature import Feature

FEATURE = Feature(
    buttons=BUTTONS,
    api=[api.router],
    words=["coach/hints.html", "coach/words.html"],
    template_globals={
        "in_course_words": in_course_words,
        "listed_grade": listed_grade,
        "offers_grades": offers_grades,
    },
)
