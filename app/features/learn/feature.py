from app.engine.coaching.course import course_of
from app.features.learn import actions, notes, pages, store
from app.features.learn.lessons import COURSES, lesson_after
from app.features.learn.rows import PassedLessonRow
from app.platform.database.connection import Records
from app.play.feature import Feature, Part
from app.play.finishes import Finish
from app.play.history import has_won
from app.play.players.belonging import Belonging, Exported
from app.play.players.store import Player
from app.play.purposes import Guide, Terms
from app.play.visit import Visit


def _lessons_of(records: Records, player: Player) -> list[dict[str, object]]:
    return [{"name": name} for name in sorted(store.passed(records, player))]


def _invitation(visit: Visit) -> dict[str, object] | None:
    """For anyone who has neither passed a lesson nor won a game."""
    with visit.reading() as (records, player):
        if player and (
            store.passed(records, player) or any(has_won(records, player, rules) for rules, _ in COURSES)
        ):
            return None
    return {}


def _tip(_visit: Visit, finish: Finish) -> dict[str, object] | None:
    course, game = course_of(finish.rules), finish.game
    tip = course.tip(game) if course and game.deal.number and not game.outcome.won else None
    return {"tip": tip, "finish": finish} if tip else None


_GUIDE = Guide(notes.guided, notes.hint, actions.tick_if_done)

FEATURE = Feature(
    purposes=[Terms("lesson", "learn/purpose.html", guide=_GUIDE, fits=actions.is_its_deal)],
    belongings=[Belonging(PassedLessonRow, Exported("lessons", _lessons_of), prevents_pruning=False)],
    pages=[pages.router],
    redirects={"/lesson": "/learn", "/learn/keep-leaps-open": "/learn/build-a-bridge"},
    parts=[
        Part("home news", "learn/invitation.html", _invitation, order=60),
        Part("home", "learn/offer.html", lambda _: {}),
        Part("score", "learn/tip.html", _tip),
    ],
    words=["learn/words.html"],
    template_globals={"lesson_after": lesson_after},
)
