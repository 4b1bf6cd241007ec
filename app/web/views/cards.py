"""The markup of a card. The style sheet draws its face from its classes.

These are functions rather than template macros because a move renders 52 of them.
"""

import re
from functools import cache

from markupsafe import Markup, escape

from app.rules.cards import FULL_DECK, Card, rank_of, shown, shown_rank, spoken, suit_of
from app.web.assets import asset

CLASSES = {card: f"card {suit_of(card)} r{rank_of(card)}" for card in FULL_DECK}
SPOKEN = {card: spoken(card) for card in FULL_DECK}

_BY_SHOWN = {shown(card): card for card in FULL_DECK}
_SHOWN = re.compile("|".join(_BY_SHOWN))


def picture(card: Card, mark: str = "") -> Markup:
    """A card that is only an illustration."""
    return Markup('<span class="{} {}" role="img" aria-label="{}"><i></i></span>').format(
        CLASSES[card], mark, SPOKEN[card]
    )


def with_drawn_suits(text: str) -> Markup:
    """Swaps the suit in each "7♥" for our drawing, since phones turn the character into an emoji."""

    def drawn(found: re.Match[str]) -> str:
        card = _BY_SHOWN[found[0]]
        face = f"{shown_rank(rank_of(card))}<i>{found[0][-1]}</i>"
        return f'<span class="named {suit_of(card)}" role="img" aria-label="{SPOKEN[card]}">{face}</span>'

    return Markup(_SHOWN.sub(drawn, escape(text)))


def with_spoken_suits(text: str) -> str:
    return _SHOWN.sub(lambda found: SPOKEN[_BY_SHOWN[found[0]]], text)


@cache
def icon(name: str) -> Markup:
    return Markup(f'<svg class="icon" aria-hidden="true"><use href="{asset("art/icons.svg")}#{name}"/></svg>')
