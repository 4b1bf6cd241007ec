"""A page acts only for the player whom it was drawn for.

A browser's player can change while a page is open, since another tab can sign in or out. So each page has a
*stamp* that names its player, and sends it back with its requests.
"""

from app.engine.errors import Refusal
from app.engine.sentence import Sentence
from app.play.players.store import mark_of

FIELD = "as"


class OtherPlayer(Refusal):
    code = "other_player"

    def __init__(self) -> None:
        super().__init__(
            Sentence(
                "This browser has changed player since that page was opened, so nothing was changed. "
                "My page shows who is playing now."
            )
        )


def of_player(token: str | None) -> str:
    return mark_of(token or "")


def of_stranger(links: list[str]) -> str:
    """For a visitor who has not played. It stays valid when they do, until a link signs anyone in."""
    return f"new{mark_of('.'.join(links))}"
