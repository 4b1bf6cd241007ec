"""The errors by which a request is refused."""

from app.engine.family import Family
from app.engine.reason import Reason
from app.engine.sentence import Sentence


class Refusal(Exception):
    """The rules and the analysis give a Reason, which a family may have its own words for.

    The layers above them, which have no cards to draw, may give the sentence itself.
    """

    code = "refused"

    def __init__(self, why: Reason | str, family: Family | None = None) -> None:
        super().__init__(why)
        self.why, self.family = why, family


class Unreadable(Refusal):
    code = "unreadable"


class IllegalMove(Refusal):
    code = "illegal_move"


class NotFound(Refusal):
    code = "not_found"


class Stale(Refusal):
    code = "stale"


class LimitReached(Refusal):
    code = "limit_reached"


class Busy(Refusal):
    """The solver has no answer just now."""

    code = "busy"

    def __init__(self, why: Reason | str = "") -> None:
        super().__init__(why or Reason("solver_busy"))


def quoted(text: str, most: int = 30) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    printable = "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:most])
    # Translators: What a player typed, in your language's quotation marks.
    return Sentence("“%(text)s”", text=printable + ("…" if len(text) > most else ""))
