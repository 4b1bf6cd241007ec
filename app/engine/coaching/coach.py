"""What a game can supply to the coach. The defaults serve a game that supplies nothing.

A *strategy* is a player's own choice that the coach follows, such as a rank to keep. Shared code
carries it as a short text, or None. Only the game's coach and templates know what it means.
"""

from typing import TYPE_CHECKING, Any

from app.engine.cards import Card
from app.engine.position import Move
from app.engine.reason import Reason

if TYPE_CHECKING:
    from app.engine.coaching.model_player import ModelPlayer
    from app.engine.game import Game


class Coach:
    def model_player(self, game: "Game") -> "ModelPlayer | None":
        """The player whose advice the hints give. With none, they come from the solver alone."""
        return None

    def why_worse(self, before: Any, played: Move, better: tuple[Move, ...]) -> Reason | None:  # noqa: ANN401
        """Explains why a move from the position `before` is worse than a line, once that is proved."""
        return None

    def read_strategy(self, text: str | None) -> str | None:
        """The strategy that a player named, in its one spelling. Raises `Unreadable` for a bad one."""
        return None

    def marks(self, position: Any, strategy: str) -> dict[Card, str]:  # noqa: ANN401
        """The CSS classes that show a strategy on the cards. They reveal no hidden card."""
        return {}
