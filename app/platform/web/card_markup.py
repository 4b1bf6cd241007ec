"""How a card is named, and its markup. The style sheet draws its face from its classes.

These are functions rather than template macros because a move renders 52 of them, which took half of its
time. Nothing that a player wrote passes through `free` or `covered`, so they need no escaping.
"""

from functools import cache

from markupsafe import Markup

from app.engine.cards import FULL_DECK, RANKS, SUIT_SHAPES, SUITS, Card, rank_of, suit_of

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}

_CLASSES = {card: f"card {suit_of(card)} r{rank_of(card)}" for card in FULL_DECK}
_SPOKEN = {
    rank + suit: f"{_RANK_NAMES.get(rank, rank)} of {SUIT_NAMES[suit]}" for rank in RANKS for suit in SUITS
}
_BLOCK_WORDS = ", on its own partner"


def shown_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


def untranslated_rank(rank: str) -> Markup:
    """A rank within a sentence, kept from a translation that would take "A" for a word."""
    return Markup('<span translate="no">{}</span>').format(shown_rank(rank))


def written(card: Card) -> str:
    return shown_rank(rank_of(card)) + SUIT_SHAPES[suit_of(card)]


def spoken(card: Card) -> str:
    return _SPOKEN[card]


def drawn(card: Card, mark: str = "") -> Markup:
    """A card within a sentence. We draw the suit, since phones turn the character into an emoji."""
    face = f"{shown_rank(rank_of(card))}<i>{SUIT_SHAPES[suit_of(card)]}</i>"
    attributes = f'class="named {suit_of(card)}{mark}" role="img" aria-label="{_SPOKEN[card]}" translate="no"'
    return Markup(f"<span {attributes}>{face}</span>")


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
    """An uncovered card. It is a button if it has an `action`: the field that it submits without scripts."""
    attributes = f'id="c{card}" data-card="{card}"'
    classes, label = _CLASSES[card] + mark, f"{_SPOKEN[card]}, {place}"
    if depth > 1:
        classes += " deep" if depth < 5 else " deep deeper"
    if is_block:
        classes, label = f"{classes} block", label + _BLOCK_WORDS
    if not action:
        return f'<span {attributes} class="{classes}" role="img" aria-label="{label}"><i></i></span>'
    if targets:
        attributes += f' data-targets="{" ".join(targets).strip()}"'
        label += f", goes {' or '.join(_spoken_target(target, joiner) for target in targets)}"
    return f'<button {attributes} class="{classes}" {action} aria-label="{label}"><i></i></button>'


@cache
def covered(card: Card, is_block: bool = False, mark: str = "") -> str:
    classes = _CLASSES[card] + mark + (" block" if is_block else "")
    label = f"{_SPOKEN[card]}, covered{_BLOCK_WORDS if is_block else ''}"
    return f'<span id="c{card}" class="{classes}" role="img" aria-label="{label}"><i></i></span>'


def picture(card: Card, mark: str = "") -> Markup:
    """A card that is only an illustration."""
    return Markup('<span class="{} {}" role="img" aria-label="{}"><i></i></span>').format(
        _CLASSES[card], mark, _SPOKEN[card]
    )


@cache
def _spoken_target(target: str, joiner: str) -> str:
    if target in _SPOKEN:
        return f"{joiner} {_SPOKEN[target]}"
    return f"into pile {target}" if target else "alone"
