"""Deal numbers. Each means one card order for ever, the same as in PySolFC."""

import random
import re
import secrets
from collections.abc import Iterator
from functools import lru_cache

from app.engine.cards import FULL_DECK, RANKS, Deck
from app.engine.errors import Unreadable
from app.engine.reading.spelling import plain
from app.engine.reason import Reason

LAST_NUMBER = 10**20
SHORT_NUMBERS = 10**9
_FIRST_TWISTER_NUMBER = 32000
_LONGEST_TEXT = 200
_SURELY_IN_RANGE = 20  # Digits.

# Digits, plain or grouped in thousands (or lakhs) by one kind of separator. 0.617 is a fraction.
_TYPED_NUMBER = re.compile(
    r"(?:(?:deal|game) *)?(?:#|№|no\.)? *(?:(?P<ms>ms) *)?(?!0[.,])"
    r"(?P<digits>\d+|\d{1,3}(?P<mark>[,._'’ ])(?:\d{2,3}(?P=mark))*\d{3})",
    re.IGNORECASE,
)


@lru_cache(maxsize=512)
def numbered_deck(number: int, cards: Deck = FULL_DECK) -> Deck:
    """The cards of a deal number, in the order dealt. A short deck keeps the order of the whole one."""
    if number < _FIRST_TWISTER_NUMBER:
        deck, draws = list(FULL_DECK), _congruential_draws(number)
    else:
        deck, draws = [rank + suit for suit in "CSHD" for rank in RANKS], _twister_draws(number)
    for place, other in draws:
        deck[place], deck[other] = deck[other], deck[place]
    wanted = set(cards)
    return tuple([card for card in reversed(deck) if card in wanted])


def _congruential_draws(state: int) -> Iterator[tuple[int, int]]:
    for place in range(51, 0, -1):
        state = (214013 * state + 2531011) % 2**31
        yield place, (state >> 16) % (place + 1)


def _twister_draws(number: int) -> Iterator[tuple[int, int]]:
    # Python keeps the stream of random() stable, but makes no such promise for shuffle().
    stream = random.Random(number)
    for place in range(51, 0, -1):
        yield place, int(stream.random() * (place + 1))


def random_number() -> int:
    return 1 + secrets.randbelow(SHORT_NUMBERS - 1)


def read_deal_number(text: str) -> int:
    if len(text) <= _SURELY_IN_RANGE and text.isdecimal() and (number := int(text)):
        return number
    is_short = len(text.strip()) <= _LONGEST_TEXT
    typed = is_short and _TYPED_NUMBER.fullmatch(plain(text.strip()).strip())
    if not typed:
        raise Unreadable(Reason("not_a_deal_number", text=text))
    number = int(re.sub(r"\D", "", typed["digits"]))
    if not 1 <= number <= LAST_NUMBER:
        raise Unreadable(Reason("deal_number_out_of_range", text=text, last=LAST_NUMBER))
    if typed["ms"] and number >= _FIRST_TWISTER_NUMBER:
        raise Unreadable(Reason("another_programs_deal", number=number, limit=_FIRST_TWISTER_NUMBER))
    return number
