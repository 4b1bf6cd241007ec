"""Five Piles' rules of thumb, in the order in which to apply them."""

from app.engine.cards import FULL_DECK
from app.engine.coaching.rules_of_thumb import Rule, best_score
from app.engine.position import DEAL, Move, Pile, move_ends
from app.games.five_piles.rules import PILES, FivePiles, are_partners


def _piles_of(table: FivePiles, move: Move) -> list[Pile]:
    return [pile for pile in table.piles if pile and pile[-1] in move_ends(move)]


def _cards_left(table: FivePiles, move: Move, _sweeper: str) -> int:
    return 0 if table.stock else best_score(table.after(move))


def _reserve_not_turned(table: FivePiles, move: Move, _sweeper: str) -> int:
    return 0 < len(table.stock) < PILES and move != DEAL


def _leaves_a_king(_table: FivePiles, move: Move, _sweeper: str) -> int:
    return move not in FULL_DECK


def _blocks_left(table: FivePiles, move: Move, _sweeper: str) -> int:
    return -sum(are_partners(pile[-1], lower) for pile in _piles_of(table, move) for lower in pile)


def _depth_left(table: FivePiles, move: Move, _sweeper: str) -> int:
    """Dealing digs nothing out, so any pair comes before it."""
    return -sum(map(len, _piles_of(table, move)))


def _is_a_pair(_table: FivePiles, move: Move, _sweeper: str) -> bool:
    return move_ends(move)[1] in FULL_DECK


RULES = (
    Rule("work-out-the-ending", _cards_left),
    Rule("turn-the-reserve", _reserve_not_turned),
    Rule("kings-first", _leaves_a_king),
    Rule("clear-blocks", _blocks_left),
    Rule("dig-deep", _depth_left, _is_a_pair),
)
