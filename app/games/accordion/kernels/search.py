"""Takes Accordion positions to the kernels, and their lines back."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from app.engine.cards import FULL_DECK, RANKS, SUITS, rank_of, suit_of
from app.engine.kernels.compiler import Words
from app.engine.kernels.floors import Floors
from app.engine.position import DEAL, Move
from app.engine.solving.bounds import Bounds
from app.games.accordion.kernels import beam, proof
from app.games.accordion.kernels.row import REACHES, ROW_WORDS, Rules, lay_out
from app.games.accordion.rules import Accordion

_FIRST_WIDTH = 4  # Wins seven deals in ten.
_ROWS_PER_EFFORT = 64  # Gives the exhaustive search about as much time as the beam search.
# These keep each turn of a search to about a tenth of a second, so that deadlines are met.
_WIDEST = 2**11
_DOUBLINGS = 11

CODES = {card: 13 * SUITS.index(suit_of(card)) + RANKS.index(rank_of(card)) for card in FULL_DECK}


def encoded(position: Accordion) -> tuple[Words, Rules]:
    cards, root = position.tops + position.stock, np.zeros(ROW_WORDS, np.int64)
    lay_out(np.array([CODES[card] for card in cards], np.int64), len(position.stock), root)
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


class AccordionSearch:
    def __init__(self) -> None:
        self._floors = Floors()

    def narrow(self, position: Accordion, known: Bounds, goal: int) -> Iterator[Bounds]:
        """Takes turns at finding a line and proving that there is none, with more effort each time."""
        root, rules = encoded(position)
        line = np.empty(52, np.int64)
        for attempt in count():
            effort = _FIRST_WIDTH << min(attempt, _DOUBLINGS)
            length = beam.search(root, rules, goal, min(effort, _WIDEST), attempt, line)
            yield (known := _improved(known, position, line[:length]))
            if attempt == 0:  # Only now, since the first beam wins most deals.
                stack, proof_line = proof.new_stack(), np.empty(52, np.int64)
                floor = proof.begin(root, rules, stack)
            budget = effort * _ROWS_PER_EFFORT
            floors = self._floors.with_room_for(budget)
            outcome, length = proof.search(stack, rules, goal, floors, budget, proof_line)
            floor = max(floor, known.floor, goal + 1 if outcome == proof.EXHAUSTED else 0)
            yield (known := _improved(known._replace(floor=floor), position, proof_line[:length]))
