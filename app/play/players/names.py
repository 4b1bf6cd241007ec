"""Players' names: made up at first, then anything that can be seen, in any script."""

import secrets
import unicodedata

import regex

from app.engine.errors import Unreadable
from app.engine.sentence import Sentence

LONGEST_NAME = 24
_MOST_CODE_POINTS = 24 * 5  # A character may take several code points, but not any number of accents.

_ADJECTIVES = (
    "Amber Brisk Calm Candid Dapper Drowsy Eager Gentle Hazel Humble Idle Jolly Keen Lucky Mellow Merry "
    "Nimble Patient Plucky Quiet Rosy Serene Steady Sunny Tidy Velvet Wily Wistful"
)
_ANIMALS = (
    "Badger Crane Curlew Dormouse Finch Fox Hare Hedgehog Heron Kestrel Lark Lynx Magpie Marten Moth Newt "
    "Otter Owl Plover Puffin Robin Seal Sparrow Stoat Swift Tortoise Vole Wren"
)
# Translators: Stands for the name of a player who is hidden or deleted.
NAMELESS = Sentence("A player")

# Keyboards for right-to-left scripts add these marks unasked, and they cannot reorder other text.
_DIRECTION_MARKS = regex.compile(r"[\u200e\u200f\u061c]")
_FORBIDDEN = regex.compile(
    r"[\p{Control}\p{Surrogate}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]"
)
_INVISIBLE = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}\p{Format}\p{Mark}\u2800\ufffc\U0001d159]*")


def generated_name() -> str:
    """It is the same in every language, as any name is, so that friends know it."""
    return f"{secrets.choice(_ADJECTIVES.split())} {secrets.choice(_ANIMALS.split())}"


def read_name(text: str) -> str:
    text = _DIRECTION_MARKS.sub("", text).strip()
    if found := _FORBIDDEN.search(text):
        raise Unreadable(
            Sentence(
                "A name cannot hold control characters or direction overrides, and U+%(code)s is one.",
                code=format(ord(found[0]), "04X"),
            )
        )
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if _INVISIBLE.fullmatch(name):
        raise Unreadable(Sentence("A name needs at least one character that can be seen."))
    if len(name) > _MOST_CODE_POINTS or len(regex.findall(r"\X", name)) > LONGEST_NAME:
        raise Unreadable(
            Sentence("That name is too long. Use at most %(most)s characters.", most=LONGEST_NAME)
        )
    return name
