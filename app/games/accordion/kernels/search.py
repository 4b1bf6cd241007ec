"""Takes Accordion positions to the kernels, and their lines back."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from app.engine.cards import FULL_DECK, RANKS, SUITS, rank_of, suit_of
from app.engine.kernels.compiler import Words
from app.engine.kernels.floors import Floors
from app.engine.position import DEAL, Move
from app.engine.solving.bounds import Bounds
from app.games.accordion.kernels import beam
from app.games.accordion.kernels import proof as accordion_proof
from app.games.accordion.kernels.random_play import random_wins
from app.games.accordion.kernels.row import REACHES, ROW_WORDS, Rules, lay_out
from app.games.accordion.rules import Accordion

_FIRST_WIDTH = 4  # Wins seven deals in ten.
_ROWS_PER_EFFORT = 64  # Gives the exhaustive search about as much time as the beam search.
# These keep each turn of a search to about a tenth of a second, so that deadlines are met.
_WIDEST = 2**11
_DOUBLINGS = 11

_CODES = {card: 13 * SUITS.index(suit_of(card)) + RANKS.index(rank_of(card)) for card in FULL_DECK}


def encoded(position: Accordion) -> tuple[Words, Rules]:
    cards, root = position.tops + position.stock, np.zeros(ROW_WORDS, np.int64)
    lay_out(np.array([_CODES[card] for card in cards], np.int64), len(position.stock), root)
    rules = position.rules
    near, middle, far = rules.reaches + (0,) * (REACHES - len(rules.reaches))
    return root, (near, middle, far, RANKS.index(rules.wild_rank) if rules.wild_rank else -1)


def decoded(position: Accordion, line: Words) -> tuple[Move, ...]:
    cards, face_up = [*position.tops, *position.stock], len(position.tops)
    moves: list[Move] = []
    for move in line.tolist():
        source, reach = move >> 6, move & 63
        while source >= face_up:  # After a deal, only the new card can move.
            moves.append(DEAL)
            face_up += 1
        moves.append(f"{cards[source]}-{cards[source - reach]}")
        cards[source - reach] = cards.pop(source)
        face_up -= 1
    return tuple(moves)


def _improved(known: Bounds, position: Accordion, line: Words) -> Bounds:
    score = position.score - len(line)
    return Bounds(known.floor, score, decoded(position, line)) if score < known.score else known


def lucky_wins(position: Accordion, games: int) -> int:
    """How many of so many games random play wins."""
    return random_wins(*encoded(position), games)


class AccordionSearch:
    def __init__(self) -> None:
        self._floors = Floors()

    def narrow(self, position: Accordion, known: Bounds, goal: int) -> Iterator[Bounds]:
        """Takes turns at finding a line and proving that there is none, with more effort each time."""
        root, rules = encoded(position)
        line = np.empty(52, np.int64)
        proof = None
        for attempt in count():
            effort = _FIRST_WIDTH << min(attempt, _DOUBLINGS)
            length = beam.search(root, rules, goal, min(effort, _WIDEST), attempt, line)
            yield (known := _improved(known, position, line[:length]))
            proof = proof or _Proof(root, rules, goal, self._floors)
            yield (known := proof.advanced(known, position, effort * _ROWS_PER_EFFORT))


class _Proof:
    """An exhaustive search that is under way."""

    def __init__(self, root: Words, rules: Rules, goal: int, floors: Floors) -> None:
        self._rules, self._goal, self._floors = rules, goal, floors
        self._stack, self._line = accordion_proof.new_stack(), np.empty(52, np.int64)
        self._floor = accordion_proof.begin(root, rules, self._stack)

    def advanced(self, known: Bounds, position: Accordion, budget: int) -> Bounds:
        floors = self._floors.with_room_for(budget)
        outcome, length = accordion_proof.search(
            self._stack, self._rules, self._goal, floors, budget, self._line
        )
        floor = self._goal + 1 if outcome == accordion_proof.EXHAUSTED else known.floor
        return _improved(known._replace(floor=max(floor, self._floor)), position, self._line[:length])
