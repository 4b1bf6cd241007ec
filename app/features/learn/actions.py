"""Taking the course."""

from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.errors import NotFound, quoted
from app.engine.game import Deal, Game
from app.engine.sentence import Sentence
from app.features.learn import store
from app.features.learn.lessons import LESSONS, game_of, lesson_of
from app.platform.database.connection import Records
from app.play import actions as game_actions
from app.play import steps
from app.play.players.store import Player
from app.play.visit import Visit


def is_its_deal(deal: Deal, name: str) -> bool:
    return isinstance(lesson := LESSONS.get(name), Lesson) and lesson.game.deal == deal


def find(name: str) -> Lesson | Quiz:
    if name not in LESSONS:
        raise NotFound(Sentence("There is no lesson called %(text)s.", text=quoted(name)))
    return LESSONS[name]


def under_way(visit: Visit, lesson: Lesson) -> Game | None:
    game = game_actions.latest(visit, lesson.game.deal, game_of(lesson).purpose)
    return game if game.moves and not game.outcome.is_over and not lesson.is_passed(game) else None


def start_afresh(visit: Visit, lesson: Lesson) -> None:
    """Begins the lesson's game again, so that it never opens on an old win or on the same cards typed."""
    start = game_of(lesson)
    game = game_actions.latest(visit, start.deal, start.purpose)
    if game.revision or game.purpose != start.purpose:
        game = game_actions.begin(visit, start.deal, start.purpose)
    if lesson.opening:
        with game_actions.changing(visit, game) as (records, player, game):
            if not game.revision:  # After a double tap, the opening has been played already.
                steps.take(records, player, game, 0, lambda _: start, visit.now)


def tick_if_done(records: Records, player: Player, game: Game) -> None:
    """A lesson may be passed before its game is over."""
    if (lesson := lesson_of(game.purpose)) and lesson.is_passed(game):
        store.tick(records, player, game.purpose.subject)


def tick_quiz(visit: Visit, quiz: Quiz) -> None:
    with visit.writing_as_player() as (records, player):
        store.tick(records, player, quiz.name)


def passed(visit: Visit) -> set[str]:
    with visit.reading() as (records, player):
        return store.passed(records, player) if player else set()
