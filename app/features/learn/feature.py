from app.features.learn import actions, notes, pages
from app.features.learn.lessons import lesson_after, strategy_of
from app.games.accordion.habits import ENDING
from app.play.feature import Feature
from app.play.purposes import Guide, Terms

FEATURE = Feature(
    purposes=[
        Terms("lesson", "learn/purpose.html", guide=Guide(notes.guided, notes.hint), fits=actions.is_its_deal)
    ],
    pages=[pages.router],
    words=["learn/words.html"],
    template_globals={"lesson_after": lesson_after, "lesson_strategy": strategy_of, "ENDING": ENDING},
)
