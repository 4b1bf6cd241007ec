"""Taking the course."""

from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.errors import NotFound, quoted
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.features.learn import store
from app.features.learn.lessons import COURSES, LESSONS, lesson_of
from app.play import actions as games
from app.play.visit import Visit


def is_its_deal(deal: Deal, name: str) -> bool:
    lesson = lesson_of(Purpose("lesson", name))
    return lesson is not None and lesson.game.deal == deal


def find(name: str) -> Lesson | Quiz:
    if name not in LESSONS:
        raise NotFound(f"There is no lesson called {quoted(name)}.")
    return LESSONS[name]


def is_under_way(visit: Visit, lesson: Lesson) -> bool:
    game = games.latest(visit, lesson.game.deal, lesson.game.purpose)
    return bool(game.moves) and not game.outcome.is_over and not lesson.is_passed(game)


def start_afresh(visit: Visit, lesson: Lesson) -> None:
    """So that a lesson never opens on an old win, or on the same cards typed by hand."""
    game = games.latest(visit, lesson.game.deal, lesson.game.purpose)
    if game.revision or game.purpose != lesson.game.purpose:
        games.begin(visit, lesson.game.deal, lesson.game.purpose)


def is_done(game: Game) -> bool:
    """A lesson may be passed before its game is over."""
    lesson = lesson_of(game.purpose)
    return lesson is not None and lesson.is_passed(game)


def passed(visit: Visit) -> set[str]:
    """A quiz leaves no game, so it counts once a later lesson of its course has been played."""
    with visit.reading() as (records, player):
        taken = store.games_of(records, player) if player else []
    names = {game.purpose.subject for game in taken if is_done(game)}
    played = {game.purpose.subject for game in taken}
    for course in COURSES.values():
        for place, lesson in enumerate(course):
            if isinstance(lesson, Quiz) and any(later.name in played for later in course[place:]):
                names.add(lesson.name)
    return names
