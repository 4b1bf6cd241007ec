from app.features.learn import pages
from app.features.learn.lessons import lesson_after, sweeper_of
from app.games.accordion.course import ENDING
from app.play.feature import Feature

FEATURE = Feature(
    pages=[pages.router],
    words=["learn/words.html", "learn/habit_words.html"],
    template_globals={"lesson_after": lesson_after, "lesson_sweeper": sweeper_of, "ENDING": ENDING},
)
