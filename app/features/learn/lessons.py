"""The lessons of each game's course. Each is a stretch of a real deal, and puts one more rule in force."""

from dataclasses import dataclass
from typing import NamedTuple

from propcache import cached_property

from app.engine.coaching.rules_of_thumb import Choice, Rules, broken_rule, choice, played_by
from app.engine.game import Deal, Game
from app.engine.position import Move
from app.engine.purpose import Purpose
from app.games.accordion import course as accordion
from app.games.five_piles import course as five_piles
from app.games.rule_sets import RULE_SETS

_ACCORDION, _FIVE_PILES = RULE_SETS["accordion"], RULE_SETS["five-piles"]
_LAST_PILES_OF_DEAL_5 = Deal(_ACCORDION, ("AH", "9S", "TD", "TH", "AD", "TS"))


class Slip(NamedTuple):
    kept: int  # How many moves came before it.
    rule: str | None  # None for a move that keeps the rules, but is not a guided lesson's.


@dataclass(frozen=True)
class Lesson:
    name: str
    source: Deal
    rules: Rules  # All of its course's.
    up_to: str | None = None  # The last rule in force. With none, the lesson shows each move of one line.
    moves: int | None = None  # To pass, unless that takes a win.
    sweeper: str = ""
    piles: int | None = None  # If it begins when the rules have played the deal down to so many.
    shows_how: bool = False  # Says how each move is made, rather than why.

    @cached_property
    def game(self) -> Game:
        """Its cards have no number, so that a lesson is never taken for a game of that deal."""
        deck, start = self.source.deck, Game(self.source)
        if self.piles:
            opening = played_by(self.rules, start.position, self.sweeper)[: len(deck) - self.piles]
            deck = tuple(pile[-1] for pile in Game(self.source, opening).position.table.piles)
        return Game(Deal(self.source.rules, deck), purpose=Purpose("lesson", self.name))

    @property
    def is_guided(self) -> bool:
        return self.up_to is None

    def advice(self, game: Game) -> Choice:
        return choice(self.rules, game.position, self.sweeper)

    def first_slip(self, game: Game) -> Slip | None:
        for kept, move in enumerate(game.moves[: self.moves]):
            if self.is_guided and move == self._line[kept]:
                continue
            rule = broken_rule(self._rules_in_force, game.position_after(kept), move, self.sweeper)
            if rule or self.is_guided:
                return Slip(kept, rule)
        return None

    def is_passed(self, game: Game) -> bool:
        is_far_enough = self.moves is not None and (len(game.moves) >= self.moves or game.outcome.is_over)
        return game.outcome.won or (is_far_enough and self.first_slip(game) is None)

    @cached_property
    def _line(self) -> tuple[Move, ...]:
        return played_by(self.rules, self.game.position, self.sweeper)

    @property
    def _rules_in_force(self) -> Rules:
        names = [rule.name for rule in self.rules]
        return self.rules[: names.index(self.up_to) + 1] if self.up_to else self.rules


@dataclass(frozen=True)
class SweeperQuiz:
    """A lesson with no moves: for each deal, choose the rank to save."""

    name: str
    deals: tuple[Deal, ...]


def _row(number: int) -> Deal:
    return Deal.numbered(_ACCORDION, number)


def _spread(number: int) -> Deal:
    return Deal.numbered(_FIVE_PILES, number)


COURSES: dict[str, tuple[Lesson | SweeperQuiz, ...]] = {
    _ACCORDION.name: (
        Lesson("slides-and-leaps", _LAST_PILES_OF_DEAL_5, accordion.RULES[:1], shows_how=True),
        SweeperQuiz("choose-a-sweeper", (_row(82), _row(148), _row(53))),
        Lesson("keep-sweepers-uncovered", _row(53), accordion.RULES, "keep-sweepers-uncovered", 5, "7", 20),
        Lesson("keep-sweepers-back", _row(107), accordion.RULES, "keep-sweepers-back", 5, "T", 20),
        Lesson("clear-behind", _row(247), accordion.RULES, "clear-behind", 5, "2", 20),
        Lesson("keep-leaps-open", _row(72), accordion.RULES, "keep-leaps-open", 3, "6", 15),
        Lesson(
            "work-out-the-ending", _row(146), accordion.RULES, "work-out-the-ending", sweeper="3", piles=8
        ),
        Lesson("first-accordion-win", _row(159), accordion.RULES, sweeper="2"),
    ),
    _FIVE_PILES.name: (
        Lesson("kings-first", _spread(44), five_piles.RULES, moves=6),
        Lesson("dig-deep", _spread(279), five_piles.RULES, "dig-deep", 6),
        Lesson("clear-blocks", _spread(192), five_piles.RULES, "dig-deep", 8),
        Lesson("first-five-piles-win", _spread(172), five_piles.RULES),
    ),
}
LESSONS = {lesson.name: lesson for course in COURSES.values() for lesson in course}


def lesson_of(purpose: Purpose) -> Lesson | None:
    found = LESSONS.get(purpose.subject) if purpose.kind == "lesson" else None
    return found if isinstance(found, Lesson) else None


def lesson_after(name: str) -> str | None:
    """The next of its course."""
    for course in COURSES.values():
        names = [lesson.name for lesson in course]
        if name in names[:-1]:
            return names[names.index(name) + 1]
    return None


def sweeper_of(purpose: Purpose) -> str:
    lesson = lesson_of(purpose)
    return lesson.sweeper if lesson else ""
