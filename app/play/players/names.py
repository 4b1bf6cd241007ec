"""Players' names: made up at first, then anything that can be seen, in any script."""

import secrets
import unicodedata
from itertools import product

import regex

from app.engine.errors import Unreadable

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
GENERATED_NAMES = [" ".join(words) for words in product(_ADJECTIVES.split(), _ANIMALS.split())]

# Keyboards for right-to-left scripts add these marks unasked, and they cannot reorder other text.
_DIRECTION_MARKS = regex.compile(r"[\u200e\u200f\u061c]")
_FORBIDDEN = regex.compile(
    r"[\p{Control}\p{Surrogate}\p{Bidi_Control}\p{Zl}\p{Zp}\p{Noncharacter_Code_Point}]"
)
_INVISIBLE = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}\p{Format}\p{Mark}\u2800\ufffc\U0001d159]*")


def generated_name() -> str:
    return secrets.choice(GENERATED_NAMES)


def is_generated(name: str) -> bool:
    return name in GENERATED_NAMES


def read_name(text: str) -> str:
    text = _DIRECTION_MARKS.sub("", text).strip()
    if found := _FORBIDDEN.search(text):
        raise Unreadable(
            f"A name cannot hold control characters or direction overrides, and U+{ord(found[0]):04X} is one."
        )
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if _INVISIBLE.fullmatch(name):
        raise Unreadable("A name needs at least one character that can be seen.")
    if len(name) > _MOST_CODE_POINTS or len(regex.findall(r"\X", name)) > LONGEST_NAME:
        raise Unreadable(f"That name is too long. Use at most {LONGEST_NAME} characters.")
    return name
