"""Tells apart players whose names read the same."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Mapping

import regex

_UNSEEN = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}]")
_TAG_LENGTH = 4


def tags(names: Mapping[str, str]) -> dict[str, str]:
    """Given the names on a page by player id, a tag for each player who has a namesake there.

    A player's tag is the same on every page, and is not theirs to choose.
    """
    readings = {player_id: _reading(name) for player_id, name in names.items()}
    counts = Counter(readings.values())
    return {player_id: _tag(player_id) for player_id, reading in readings.items() if counts[reading] > 1}


def _reading(name: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name)).casefold()


def _tag(player_id: str) -> str:
    return hashlib.sha256(player_id.encode()).hexdigest()[:_TAG_LENGTH]
