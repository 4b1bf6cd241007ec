"""Draws a table under two lines of words. Given only a Table, it cannot show a hidden card."""

from functools import cache
from io import BytesIO
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from app.engine.cards import FACE_DOWN, Card
from app.engine.position import Table
from app.features.previews.faces import FACE_WIDTH, drawn, face

WIDTH, HEIGHT = 1200, 630

_BAND, _MARGIN = 124, 36  # The height of the words' band, and the space at each side.
_TALL = 1.4  # A card's height, by its width.
_GAP = 0.1  # Between cards, by their width.
_LOGO = 56
_FELT, _PAGE, _INK, _ACCENT = "#276a55", "#f6f1e5", "#22302b", "#1d5f4b"


class Subject(NamedTuple):
    """The words are our own and never a player's: the one font, which Pillow carries, has few scripts."""

    table: Table
    heading: str
    line: str


def png(subject: Subject) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), _FELT)
    _write_band(image, subject)
    _lay_out(image, subject.table)
    file = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")  # A quarter of the size.
    return file.getvalue()


def _write_band(image: Image.Image, subject: Subject) -> None:
    pen, logo = ImageDraw.Draw(image), drawn("logo", _LOGO)
    pen.rectangle((0, 0, WIDTH, _BAND), _PAGE)
    right, middle = WIDTH - _MARGIN, _BAND // 2
    pen.text((right, middle), "Idle Year", _ACCENT, _font(34), "rm", stroke_width=0.5)
    logo_left = right - round(_font(34).getlength("Idle Year")) - _LOGO - 14
    image.paste(logo, (logo_left, middle - _LOGO // 2), logo)
    room = logo_left - 2 * _MARGIN
    pen.text((_MARGIN, 62), subject.heading, _INK, _fitted(subject.heading, 48, room), "ls", stroke_width=1)
    pen.text((_MARGIN, 103), subject.line, _INK, _fitted(subject.line, 30, room), "ls")


def _lay_out(image: Image.Image, table: Table) -> None:
    """The top of each pile, then the reserve, then the stock, in lines that make the cards largest."""
    cards: list[Card | None] = [pile[-1] if pile else None for pile in table.piles]
    cards += [*table.reserve, FACE_DOWN] if table.stock else table.reserve
    lines = max(range(1, 6), key=lambda count: _card_width(len(cards), count))
    columns, width = ceil(len(cards) / lines), _card_width(len(cards), lines)
    step_x, step_y = width * (1 + _GAP), width * (_TALL + _GAP)
    left = (WIDTH - columns * step_x + width * _GAP) / 2
    top = (HEIGHT + _BAND - lines * step_y + width * _GAP) / 2
    for index, card in enumerate(cards):
        line, column = divmod(index, columns)
        x, y = round(left + column * step_x), round(top + line * step_y)
        picture = face(card).resize((width, round(width * _TALL)))
        image.paste(picture, (x, y), picture)
    if table.stock:
        centre = x + width / 2, y + width * _TALL / 2
        ImageDraw.Draw(image).text(centre, str(table.stock), _INK, _font(width // 4), "mm", stroke_width=1)


def _card_width(card_count: int, lines: int) -> int:
    across = (WIDTH - 2 * _MARGIN) / ceil(card_count / lines) / (1 + _GAP)
    down = (HEIGHT - _BAND - _MARGIN) / lines / (_TALL + _GAP)
    return int(min(across, down, FACE_WIDTH))


def _fitted(words: str, size: int, room: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return _font(min(size, int(size * room / _font(size).getlength(words))))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
