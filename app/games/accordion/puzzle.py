"""The puzzle of the day: a short Accordion row. It depends on the date alone, and takes no search."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from random import Random
from typing import TypeVar

from app.engine.cards import FULL_DECK, Deck
from app.games.accordion.rules import AccordionRules

T = TypeVar("T")

PILES = 10

_CARELESS_TRIES = 20
_CLASSIC = AccordionRules()


@lru_cache(maxsize=1024)
def daily_row(day: date) -> Deck:
    """The cards of that day's puzzle. They can be won, but seldom by luck."""
    stream = Random(day.toordinal())
    while True:
        row = _unfolded(stream)
        if not any(_wins_carelessly(row, stream) for _ in range(_CARELESS_TRIES)):
            return row


def _unfolded(stream: Random) -> Deck:
    """Plays a win backwards. Each step moves a card to the right, and puts a match in its old place."""
    row = [_pick(FULL_DECK, stream)]
    while len(row) < PILES:
        steps = [(place, reach) for reach in _CLASSIC.reaches for place in range(len(row) + 1 - reach)]
        place, reach = _pick(steps, stream)
        card = row[place]
        row[place] = _pick([under for under in _CLASSIC.moves_by_card[card] if under not in row], stream)
        row.insert(place + reach, card)
    return tuple(row)


def _wins_carelessly(row: Deck, stream: Random) -> bool:
    position = _CLASSIC.start(row)
    while position.moves:
        position = position.after(_pick(position.moves, stream))
    return position.outcome.won


def _pick(choices: Sequence[T], stream: Random) -> T:
    """Of Random's methods, Python keeps only `random` the same in every version."""
    return choices[int(stream.random() * len(choices))]
