"""Five Piles' course: its rules of thumb, and its lessons."""

from functools import lru_cache, partial

from app.engine.cards import FULL_DECK
from app.engine.coaching.course import Course
from app.engine.coaching.lessons import Lesson
from app.engine.coaching.rules_of_thumb import RuleOfThumb, best_score
from app.engine.game import Deal
from app.engine.position import DEAL, Move, move_ends
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.games.five_piles.reasons import for_holding, held_for
from app.games.five_piles.rules import PILES, FivePiles, are_partners


def _is_ending(table: FivePiles) -> bool:
    """Only the reserve, if anything, is left to deal."""
    return len(table.stock) < PILES


def _cards_left(table: FivePiles, move: Move, _strategy: str) -> int:
    if not _is_ending(table):
        return 0
    return move != DEAL if table.stock else best_score(table.after(move))


def _ending(table: FivePiles, move: Move, strategy: str) -> Reason | bool:
    if not _is_ending(table):
        return False
    return bool(table.stock) or Reason("ending_leaves", score=_cards_left(table, move, strategy))


def _deals(_table: FivePiles, move: Move, _strategy: str) -> bool:
    return move == DEAL


def _pair_or_deal(table: FivePiles, move: Move, _strategy: str) -> Reason | bool:
    return Reason("nothing_to_pair", cards=()) if table.moves == (DEAL,) else move != DEAL


@lru_cache(maxsize=4096)
def _best_before_dealing(table: FivePiles) -> tuple[int, int]:
    """The fewest cards that discards can leave, and then how uneven the piles are."""
    after = (_best_before_dealing(table.after(move)) for move in table.moves if move != DEAL)
    return min(after, default=(table.score, sum(len(pile) ** 2 for pile in table.piles)))


def _left_before_dealing(table: FivePiles, move: Move, _strategy: str) -> tuple[int, int]:
    return (len(FULL_DECK) + 1, 0) if move == DEAL else _best_before_dealing(table.after(move))


def _better_partner(table: FivePiles, move: Move, strategy: str) -> Reason | bool:
    own = _left_before_dealing(table, move, strategy)
    worst = max(
        (_left_before_dealing(table, other, strategy) for other in table.moves if other != DEAL), default=own
    )
    return own < worst and (own[0] < worst[0] or Reason("from_longer_pile"))


def _spends_a_needed_pair(table: FivePiles, move: Move, _strategy: str) -> bool:
    return bool(table.stock and held_for(table, move))


def _holding(table: FivePiles, move: Move, _strategy: str) -> Reason | bool:
    return (move == DEAL and for_holding(table)) or False


def _blocks_left(table: FivePiles, move: Move, _strategy: str) -> int:
    piles = [pile for pile in table.piles if pile and pile[-1] in move_ends(move)]
    return -sum(are_partners(pile[-1], lower) for pile in piles for lower in pile)


PAIR_FIRST = RuleOfThumb("pair-before-dealing", _deals, _pair_or_deal)
LOOK_UNDER = RuleOfThumb("dig-deep", _left_before_dealing, _better_partner)
WORKED_OUT = RuleOfThumb("turn-the-reserve", _cards_left, _ending, _is_ending)
RULES = (WORKED_OUT, PAIR_FIRST, LOOK_UNDER)
CLEAR_BLOCKS = RuleOfThumb("clear-blocks", _blocks_left, lambda *at: _blocks_left(*at) < 0)
HOLD_A_PAIR = RuleOfThumb("hold-a-pair", _spends_a_needed_pair, _holding)


def course(rules: RuleSet) -> Course:
    deal = partial(Deal.numbered, rules)
    lessons = (
        Lesson("kings-first", deal(44), [PAIR_FIRST], 6, shows_how=True),
        Lesson(PAIR_FIRST.name, deal(302), [PAIR_FIRST], 8),
        Lesson(LOOK_UNDER.name, deal(2860), [PAIR_FIRST, LOOK_UNDER], 6),
        Lesson(WORKED_OUT.name, deal(842), RULES, opening=31),
        Lesson("first-five-piles-win", deal(273760501), RULES),
    )
    finer_points = (
        Lesson(CLEAR_BLOCKS.name, deal(192), [PAIR_FIRST, CLEAR_BLOCKS], 8),
        Lesson(HOLD_A_PAIR.name, deal(3538), [HOLD_A_PAIR, PAIR_FIRST], 8),
    )
    return Course((PAIR_FIRST, LOOK_UNDER, WORKED_OUT), RULES, lessons, finer_points)
