"""Our cards as images, made from the artwork that the pages use."""

from functools import cache
from io import BytesIO

from markupsafe import Markup
from PIL import Image
from resvg_py import svg_to_bytes

from app.engine.cards import FACE_DOWN, RANKS, Card, rank_of, suit_of
from app.platform.web import words
from app.resources import STATIC

_SUIT_ART = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}
FACE_WIDTH = 170

# Each pip's place across and down the face, from 0 to 1. The court cards have none.
_CORNERS = ((0, 0), (1, 0), (0, 1), (1, 1))
_SIX = (*_CORNERS, (0, 0.5), (1, 0.5))
_EIGHT = (*_CORNERS, (0, 0.333), (1, 0.333), (0, 0.667), (1, 0.667))
_PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "A": ((0.5, 0.4),),
    "2": ((0.5, 0.04), (0.5, 0.96)),
    "3": ((0.5, 0), (0.5, 0.5), (0.5, 1)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0.5, 0.5)),
    "6": _SIX,
    "7": (*_SIX, (0.5, 0.25)),
    "8": (*_SIX, (0.5, 0.25), (0.5, 0.75)),
    "9": (*_EIGHT, (0.5, 0.5)),
    "T": (*_EIGHT, (0.5, 0.16), (0.5, 0.84)),
}
_PIP_SIZES = {"A": 56, "7": 23, "8": 23, "9": 21, "T": 21}
_USUAL_PIP_SIZE = 25


@cache
def face(card: Card | None) -> Image.Image:
    """A card, a back for FACE_DOWN, or an empty place for None."""
    if card is None:
        return drawn("place", FACE_WIDTH)
    if card == FACE_DOWN:
        return drawn("back", FACE_WIDTH)
    rank, suit = rank_of(card), _SUIT_ART[suit_of(card)]
    pips, pip_size = _PIPS.get(rank, ()), _PIP_SIZES.get(rank, _USUAL_PIP_SIZE)
    return drawn("card", FACE_WIDTH, RANKS.index(rank), suit, pips, pip_size)


def drawn(macro: str, width: int, *arguments: object) -> Image.Image:
    parts = words.drawn().templates.get_template("previews/cards.svg").make_module({"art": _art})
    svg = str(getattr(parts, macro)(*arguments))
    png = svg_to_bytes(svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


def _art(name: str) -> Markup:
    return Markup((STATIC / "art" / f"{name}.svg").read_text(encoding="utf-8"))
