"""Accordion's course: its rules of thumb, in the order in which to apply them, and its lessons."""

from dataclasses import dataclass
from functools import partial

from app.engine.cards import RANKS, Deck, rank_of
from app.engine.coaching.lessons import Course, Lesson, Quiz
from app.engine.coaching.rules_of_thumb import RuleOfThumb, best_score, played_by
from app.engine.game import Deal, Game
from app.engine.position import Move, move_ends
from app.engine.rule_set import RuleSet
from app.games.accordion.habits import ENDING
from app.games.accordion.rules import Accordion

_LEAP = 3
_NEAR_ENOUGH = 4  # Places, over all four cards.


def good_sweepers(row: Deck) -> list[str]:
    """The rank that lies nearest the end of a whole row, and any that lie almost as near."""
    places = {rank: sum(place for place, card in enumerate(row) if rank_of(card) == rank) for rank in RANKS}
    nearest_first = sorted(RANKS, key=lambda rank: -places[rank])
    return [rank for rank in nearest_first if places[rank] >= places[nearest_first[0]] - _NEAR_ENOUGH]


def _piles_left(row: Accordion, move: Move, _sweeper: str) -> int:
    return best_score(row.after(move)) if row.score <= ENDING else 0


def _covers_a_sweeper(_row: Accordion, move: Move, sweeper: str) -> int:
    return rank_of(move_ends(move)[1]) == sweeper


def _leaps_a_sweeper(row: Accordion, move: Move, sweeper: str) -> int:
    source, target = map(row.tops.index, move_ends(move))
    return rank_of(row.tops[source]) == sweeper and source - target > 1


def _sweepers_still_behind(row: Accordion, move: Move, sweeper: str) -> int:
    """The fewer sweepers to the right of the pile that moves, the more it clears behind."""
    source = row.tops.index(move_ends(move)[0])
    return sum(rank_of(card) == sweeper for card in row.tops[source:])


def _clears_behind(row: Accordion, move: Move, sweeper: str) -> bool:
    *ahead, card = row.tops[: row.tops.index(move_ends(move)[0]) + 1]
    return rank_of(card) != sweeper and sweeper in map(rank_of, ahead)


def _leaps_lost(row: Accordion, move: Move, sweeper: str) -> int:
    tops, matching = row.after(move).tops, row.rules.moves_by_card
    leaps = [
        (card, target) for card, target in zip(tops[_LEAP:], tops, strict=False) if target in matching[card]
    ]
    return -sum(sweeper not in map(rank_of, leap) for leap in leaps)


def _first_pile_shut(row: Accordion, move: Move, _sweeper: str) -> int:
    after = row.after(move)
    return not any(move_ends(other)[1] == after.tops[0] for other in after.moves)


def _piles_to_its_right(row: Accordion, move: Move, _sweeper: str) -> int:
    return -row.tops.index(move_ends(move)[0])


RULES = (
    RuleOfThumb("work-out-the-ending", _piles_left),
    RuleOfThumb("keep-sweepers-uncovered", _covers_a_sweeper),
    RuleOfThumb("keep-sweepers-back", _leaps_a_sweeper),
    RuleOfThumb("clear-behind", _sweepers_still_behind, _clears_behind),
    RuleOfThumb("keep-leaps-open", _leaps_lost),
    RuleOfThumb("keep-first-coverable", _first_pile_shut),
    RuleOfThumb("work-from-the-right", _piles_to_its_right),
)


@dataclass(frozen=True)
class _LateLesson(Lesson):
    """It begins when the rules of thumb have played the deal down to so many piles."""

    piles: int = 20

    def _cards(self) -> Deck:
        start = Game(self.source).position
        opening = played_by(self.rules, start, self.strategy)[: start.score - self.piles]
        return tuple(pile[-1] for pile in Game(self.source, opening).position.table.piles)


def lessons(rules: RuleSet) -> Course:
    deal = partial(Deal.numbered, rules)

    def practising(rule: str, number: int, sweeper: str, *, piles: int, moves: int | None) -> Lesson:
        return _LateLesson(rule, deal(number), RULES, rule, moves, sweeper, piles=piles)

    end_of_deal_5 = Deal(rules, ("AH", "9S", "TD", "TH", "AD", "TS"))
    return (
        Lesson("slides-and-leaps", end_of_deal_5, RULES[:1], shows_how=True),
        Quiz("choose-a-sweeper", (deal(82), deal(148), deal(53)), rank_of, good_sweepers),
        practising("keep-sweepers-uncovered", 53, "7", piles=20, moves=5),
        practising("keep-sweepers-back", 107, "T", piles=20, moves=5),
        practising("clear-behind", 247, "2", piles=20, moves=5),
        practising("keep-leaps-open", 72, "6", piles=15, moves=3),
        practising("work-out-the-ending", 146, "3", piles=ENDING, moves=None),
        Lesson("first-accordion-win", deal(159), RULES, strategy="2"),
    )
