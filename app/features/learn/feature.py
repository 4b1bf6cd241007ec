from app.features.learn import pages
from app.features.learn.lessons import lesson_after, strategy_of
from app.games.accordion.habits import ENDING
from app.play.feature import Feature

FEATURE = Feature(
    pages=[pages.router],
    words=["learn/words.html"],
    template_globals={"lesson_after": lesson_after, "lesson_strategy": strategy_of, "ENDING": ENDING},
)
