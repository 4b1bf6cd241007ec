"""How a card is named, and its markup. The style sheet draws its face from its classes.

These are functions rather than template macros because a move renders 52 of them, which took half of its
time. Nothing that a player wrote passes through `free` or `covered`, and their labels come escaped.
"""

from functools import cache

from markupsafe import Markup

from app.engine.cards import FULL_DECK, SUIT_SHAPES, Card, rank_of, suit_of
from app.platform.web.card_names import card_names
from app.platform.web.languages import Language

_CLASSES = {card: f"card {suit_of(card)} r{rank_of(card)}" for card in FULL_DECK}


def shown_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


def untranslated_rank(rank: str) -> Markup:
    """A rank within a sentence, kept from a translation that would take "A" for a word."""
    return Markup('<span translate="no">{}</span>').format(shown_rank(rank))


def written(card: Card) -> str:
    return shown_rank(rank_of(card)) + SUIT_SHAPES[suit_of(card)]


@cache
def drawn(language: Language, card: Card) -> Markup:
    """A card within a sentence. We draw the suit, since phones turn the character into an emoji."""
    return Markup(
        '<span class="named {}" role="img" aria-label="{}" translate="no">{}<i>{}</i></span>'
    ).format(suit_of(card), card_names(language)[card], shown_rank(rank_of(card)), SUIT_SHAPES[suit_of(card)])


def noted(drawn_card: str) -> Markup:
    return Markup(str(drawn_card).replace('" role=', ' noted" role=', 1))


def free(
    card: Card, label: str, depth: int, is_block: bool, mark: str, targets: tuple[str, ...], action: str
) -> str:
    """An uncovered card. It is a button if it has an `action`: the field that it submits without scripts."""
    attributes = f'id="c{card}" data-card="{card}"'
    classes = _CLASSES[card] + mark
    if depth > 1:
        classes += " deep" if depth < 5 else " deep deeper"
    if is_block:
        classes += " block"
    if not action:
        return f'<span {attributes} class="{classes}" role="img" aria-label="{label}"><i></i></span>'
    if targets:
        attributes += f' data-targets="{" ".join(targets).strip()}"'
    return f'<button {attributes} class="{classes}" {action} aria-label="{label}"><i></i></button>'


def covered(card: Card, label: str, is_block: bool, mark: str) -> str:
    classes = _CLASSES[card] + mark + (" block" if is_block else "")
    return f'<span id="c{card}" class="{classes}" role="img" aria-label="{label}"><i></i></span>'


def picture(language: Language, card: Card, mark: str = "") -> Markup:
    """A card that is only an illustration."""
    return Markup('<span class="{} {}" role="img" aria-label="{}"><i></i></span>').format(
        _CLASSES[card], mark, card_names(language)[card]
    )
