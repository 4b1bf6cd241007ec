"""Five Piles' course: its rules of thumb, in the order in which to apply them, and its lessons."""

from functools import partial

from app.engine.cards import FULL_DECK
from app.engine.coaching.lessons import Course, Lesson
from app.engine.coaching.rules_of_thumb import RuleOfThumb, best_score
from app.engine.game import Deal
from app.engine.position import DEAL, Move, Pile, move_ends
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.games.five_piles.reasons import for_holding, held_for
from app.games.five_piles.rules import PILES, FivePiles, are_partners


def _piles_of(table: FivePiles, move: Move) -> list[Pile]:
    return [pile for pile in table.piles if pile and pile[-1] in move_ends(move)]


def _cards_left(table: FivePiles, move: Move, _strategy: str) -> int:
    return 0 if table.stock else best_score(table.after(move))


def _reserve_not_turned(table: FivePiles, move: Move, _strategy: str) -> int:
    return 0 < len(table.stock) < PILES and move != DEAL


def _leaves_a_king(_table: FivePiles, move: Move, _strategy: str) -> int:
    return move not in FULL_DECK


def _spends_a_needed_pair(table: FivePiles, move: Move, _strategy: str) -> int:
    return bool(table.stock and held_for(table, move))


def _holding(table: FivePiles, move: Move, _strategy: str) -> Reason | None:
    return for_holding(table) if move == DEAL else None


def _blocks_left(table: FivePiles, move: Move, _strategy: str) -> int:
    return -sum(are_partners(pile[-1], lower) for pile in _piles_of(table, move) for lower in pile)


def _depth_left(table: FivePiles, move: Move, _strategy: str) -> int:
    """Dealing digs nothing out, so any pair comes before it."""
    return -sum(map(len, _piles_of(table, move)))


def _is_a_pair(_table: FivePiles, move: Move, _strategy: str) -> bool:
    return move_ends(move)[1] in FULL_DECK


RULES = (
    RuleOfThumb("work-out-the-ending", _cards_left),
    RuleOfThumb("turn-the-reserve", _reserve_not_turned),
    RuleOfThumb("kings-first", _leaves_a_king),
    RuleOfThumb("hold-a-pair", _spends_a_needed_pair, _holding),
    RuleOfThumb("clear-blocks", _blocks_left),
    RuleOfThumb("dig-deep", _depth_left, _is_a_pair),
)


def lessons(rules: RuleSet) -> Course:
    deal = partial(Deal.numbered, rules)
    return (
        Lesson("kings-first", deal(44), RULES, moves=6),
        Lesson("dig-deep", deal(279), RULES, "dig-deep", 6),
        Lesson("clear-blocks", deal(192), RULES, "dig-deep", 8),
        Lesson("hold-a-pair", deal(3538), RULES, "dig-deep", 8),
        Lesson("turn-the-reserve", deal(842), RULES, "turn-the-reserve", opening=31),
        Lesson("first-five-piles-win", deal(172), RULES),
    )
