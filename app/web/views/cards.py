"""The markup of a card. The style sheet draws its face from its classes.

These are functions rather than template macros because a move renders 52 of them, which took half of its
time. Nothing that a player wrote passes through `free` or `covered`, so they need no escaping.
"""

import re
from functools import cache

from markupsafe import Markup, escape

from app.rules.cards import FULL_DECK, Card, rank_of, shown, shown_rank, spoken, suit_of

_CLASSES = {card: f"card {suit_of(card)} r{rank_of(card)}" for card in FULL_DECK}
_SPOKEN = {card: spoken(card) for card in FULL_DECK}
_BLOCK_WORDS = ", on its own partner"

_BY_SHOWN = {shown(card): card for card in FULL_DECK}
_SHOWN = re.compile("|".join(_BY_SHOWN))


def free(
    card: Card,
    place: str,
    depth: int,
    is_block: bool,
    mark: str,
    targets: tuple[str, ...],
    joiner: str,
    action: str,
) -> str:
    """A button if it has an `action`: the form field that pressing it submits when there are no scripts."""
    attributes = f'id="c{card}" data-card="{card}"'
    classes, label, face = _CLASSES[card] + mark, f"{_SPOKEN[card]}, {place}", "<i></i>"
    if depth > 1:
        classes += " deep" if depth < 5 else " deep deeper"
        label += f", {depth} cards"
        face += f'<small aria-hidden="true">{depth}</small>'
    if is_block:
        classes, label = f"{classes} block", label + _BLOCK_WORDS
    if not action:
        return f'<span {attributes} class="{classes}" role="img" aria-label="{label}">{face}</span>'
    if targets:
        attributes += f' data-targets="{" ".join(targets).strip()}"'
        label += f", goes {' or '.join(_spoken_target(target, joiner) for target in targets)}"
    return f'<button {attributes} class="{classes}" {action} aria-label="{label}">{face}</button>'


@cache
def covered(card: Card, is_block: bool = False) -> str:
    classes = _CLASSES[card] + (" block" if is_block else "")
    label = f"{_SPOKEN[card]}, covered{_BLOCK_WORDS if is_block else ''}"
    return f'<span id="c{card}" class="{classes}" role="img" aria-label="{label}"><i></i></span>'


def picture(card: Card, mark: str = "") -> Markup:
    """A card that is only an illustration."""
    return Markup('<span class="{} {}" role="img" aria-label="{}"><i></i></span>').format(
        _CLASSES[card], mark, _SPOKEN[card]
    )


def with_drawn_suits(text: str) -> Markup:
    """Swaps the suit in each "7♥" for our drawing, since phones turn the character into an emoji."""

    def drawn(found: re.Match[str]) -> str:
        card = _BY_SHOWN[found[0]]
        face = f"{shown_rank(rank_of(card))}<i>{found[0][-1]}</i>"
        return f'<span class="named {suit_of(card)}" role="img" aria-label="{_SPOKEN[card]}">{face}</span>'

    return Markup(_SHOWN.sub(drawn, escape(text)))


def with_spoken_suits(text: str) -> str:
    return _SHOWN.sub(lambda found: _SPOKEN[_BY_SHOWN[found[0]]], text)


def _spoken_target(target: str, joiner: str) -> str:
    if target in _SPOKEN:
        return f"{joiner} {_SPOKEN[target]}"
    return f"into pile {target}" if target else "alone"
