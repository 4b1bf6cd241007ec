"""A model player stands in for a person. Nothing that it advises depends on the order of the stock."""

from abc import ABC, abstractmethod
from pkgutil import resolve_name
from typing import NamedTuple

from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason

_SPARE_CHANCE = 0.15  # The share of the best move's chance that a good move may give up.


class Forecast(NamedTuple):
    """How the crowd's games end from a position."""

    chance: float  # The share of them that are won.
    expected: float  # Their mean score.
    win_bonus: float  # A win counts as a score this much lower than it is.

    @property
    def worth(self) -> float:
        """The one measure by which moves are compared. Higher is better."""
        return self.win_bonus * self.chance - self.expected


class ModelPlayer(ABC):
    """A model player's view of one position of a game."""

    strategy: str | None = None  # The one that it follows, in a family that has strategies.

    @abstractmethod
    def line(self) -> tuple[Move, ...]:
        """What it plays without random errors or playouts, up to the game's end or the next unseen card."""

    @abstractmethod
    def ranked_moves(self) -> tuple[Move, ...]:
        """Every legal move, the best first."""

    @abstractmethod
    def reason_for(self, move: Move) -> Reason:
        """What is good about a move."""

    @abstractmethod
    def why_worse(self, played: Move, better: tuple[Move, ...]) -> Reason | None:
        """What is wrong with a move, once the solver has proved it worse than that line."""


class PractisedPlayer(ModelPlayer):
    """A model player that can ask a crowd how games end."""

    tolerance: float  # The worth that a good move may lose, since playouts are random.
    clear_loss: float  # The worth that a mistake must lose.
    glaring_loss: float  # A loss so large that a review names it beside a clearer mistake.

    @abstractmethod
    def forecast(self) -> Forecast: ...

    @abstractmethod
    def forecast_after(self, move: Move) -> Forecast:
        """The forecast after the move, but before any card that it deals is seen."""

    @abstractmethod
    def chance_of_the_deal(self) -> float:
        """The crowd's share of wins from the start. The stock is in its real order, but unseen."""

    @abstractmethod
    def scores_of_the_deal(self) -> tuple[int, ...]:
        """The final scores, on those same cards, of players from careless to expert."""

    @abstractmethod
    def improve_on(self, played: Move) -> tuple[Move, Reason]:
        """For a move that is not good: a better move, and what is wrong with this one."""

    def against_strategy(self) -> Reason | None:
        """Names another strategy, if one would have a clearly better chance from here."""
        return None

    def is_good(self, move: Move) -> bool:
        """Whether no other move is clearly better."""
        best = self.forecast_after(self.ranked_moves()[0])
        allowed = self.tolerance + _SPARE_CHANCE * best.chance * best.win_bonus
        return best.worth - self.forecast_after(move).worth <= allowed

    def sure_loss(self, played: Move, better: Move) -> float:
        """The worth that a move loses. A game that has several estimates of it gives the lowest."""
        return self.forecast_after(better).worth - self.forecast_after(played).worth


def player_at(game: Game) -> ModelPlayer | None:
    """The game's model player. It follows the strategy that is marked, or else chooses one."""
    return resolve_name(game.family.model_player)(game) if game.family.model_player else None


def practised_at(game: Game) -> PractisedPlayer | None:
    player = player_at(game)
    return player if isinstance(player, PractisedPlayer) else None
