"""Why a game exists. Features ask this, and never guess from the cards."""

from typing import NamedTuple


class Purpose(NamedTuple):
    kind: str  # The name of its `Terms`, which say what the game allows.
    subject: str = ""  # Which one of that kind, such as a date.


FREE = Purpose("free")
