"""A *strategy* is a player's own choice that the coach follows, such as a rank to keep.

Shared code carries it as a short text, or None. Only the game and its templates know what it means.
"""

from typing import Any

from app.engine.cards import Card


class Strategies:
    """The default, for a game that has no strategies."""

    def read(self, text: str | None) -> str | None:
        """The strategy that a player named, in its one spelling. Raises `Unreadable` for a bad one."""
        return None

    def marks(self, position: Any, strategy: str) -> dict[Card, str]:  # noqa: ANN401
        """The CSS classes that show a strategy on the cards. They reveal no hidden card."""
        return {}
