"""Takes Accordion positions to the kernels, and their lines back."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from app.analysis.bounds import Bounds
from app.analysis.kernels import accordion_beam, accordion_proof
from app.analysis.kernels.compiler import Words
from app.analysis.kernels.random_play import random_wins
from app.analysis.kernels.row import RANK_BITS, REACHES, Rules
from app.analysis.kernels.table import Table
from app.rules.accordion import Accordion
from app.rules.cards import FULL_DECK, RANKS, SUITS, rank_of, suit_of
from app.rules.position import DEAL, Move
from app.rules.rule_sets import ACCORDION

_FIRST_WIDTH = 8
_WIDEST = 2**14
_ROWS_PER_WIDTH = 200

_CODES = {card: SUITS.index(suit_of(card)) << RANK_BITS | RANKS.index(rank_of(card)) for card in FULL_DECK}
# Each card's six bits, a word apart: adding these up, shifted by place, makes all six planes at once.
_SPREAD = {card: sum((code >> bit & 1) << 64 * bit for bit in range(6)) for card, code in _CODES.items()}
_MEMBER = {card: 1 << 13 * (code >> RANK_BITS) + (code & 15) for card, code in _CODES.items()}


def _encoded(position: Accordion) -> tuple[Words, Rules]:
    cards = position.tops + position.stock
    planes = sum([_SPREAD[card] << place for place, card in enumerate(cards)])
    row = [planes >> 64 * bit & 2**64 - 1 for bit in range(6)]
    row += sum(map(_MEMBER.__getitem__, cards)), len(cards), len(position.stock)
    rules = position.rules
    near, middle, far = rules.reaches + (0,) * (REACHES - len(rules.reaches))
    return np.array(row, np.int64), (
        near,
        middle,
        far,
        RANKS.index(rules.wild_rank) if rules.wild_rank else -1,
    )


def _decoded(position: Accordion, line: Words) -> tuple[Move, ...]:
    cards, stock = [*position.tops, *position.stock], len(position.stock)
    moves: list[Move] = []
    for move in line.tolist():
        source, reach = move >> 6, move & 63
        while source >= len(cards) - stock:  # After a deal, only the new card can move.
            moves.append(DEAL)
            stock -= 1
        moves.append(f"{cards[source]}-{cards[source - reach]}")
        cards[source - reach] = cards.pop(source)
    return tuple(moves)


def lucky_wins(position: Accordion, games: int) -> int:
    """How many of so many games random play wins."""
    return random_wins(*_encoded(position), games)


class AccordionSearch:
    winning_score = ACCORDION.winning_score

    def __init__(self) -> None:
        self._table = Table()

    def narrow(self, position: Accordion, known: Bounds, goal: int) -> Iterator[Bounds]:
        """Takes turns at finding a line and proving that there is none, with more effort each time."""
        root, rules = _encoded(position)
        stack, path, line = accordion_proof.new_stack(), np.empty(52, np.int64), np.empty(52, np.int64)
        known = known._replace(floor=max(known.floor, accordion_proof.begin(root, rules, stack)))
        yield known
        width = _FIRST_WIDTH
        for attempt in count():
            length = accordion_beam.search(root, rules, known.score, width, attempt, line)
            if position.score - length < known.score:
                known = Bounds(known.floor, position.score - length, _decoded(position, line[:length]))
            yield known
            budget = width * _ROWS_PER_WIDTH
            outcome, length = accordion_proof.search(
                stack, rules, goal, self._table.with_room_for(budget), budget, path
            )
            if outcome == accordion_proof.FOUND:
                known = Bounds(known.floor, position.score - length, _decoded(position, path[:length]))
            elif outcome == accordion_proof.EXHAUSTED:
                known = known._replace(floor=goal + 1)
            yield known
            width = min(2 * width, _WIDEST)
