"""Short Accordion rows to learn on: each can be won, but seldom by luck."""

import random

from app.engine.cards import FULL_DECK, Deck
from app.engine.errors import Busy
from app.engine.solving.clock import search_time
from app.engine.solving.solver import is_winnable
from app.games.accordion.rules import AccordionRules

RUNGS: tuple[int, ...] = (6, 7, 8, 10, 12, 14, 16, 18, 21, 24)

_TRIALS = 2000
# Random play must win less than one in five. Asking for one in eight leaves room for sampling error.
_MOST_LUCKY_WINS = _TRIALS // 8
_SECONDS = 20
_CLASSIC = AccordionRules()


def endgame(piles: int, seed: int) -> Deck:
    """A row that random play wins now and then, so that it is likely to have several winning lines."""
    from app.games.accordion.crowd import lucky_wins

    stream, deadline = random.Random(f"{piles} {seed}"), search_time() + _SECONDS
    while (left := deadline - search_time()) > 0:
        row = tuple(stream.sample(FULL_DECK, piles))
        position = _CLASSIC.start(row)
        if 0 < lucky_wins(position, _TRIALS) < _MOST_LUCKY_WINS and is_winnable(position, left):
            return row
    raise Busy
