"""A model player stands in for a person. Nothing that it advises depends on the order of the stock."""

from abc import ABC, abstractmethod

from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason

NEARLY = 0.85  # Of a chance.


class ModelPlayer(ABC):
    """Stands at one position of a game."""

    strategy: str | None = None  # That it goes by, in a family that has strategies.

    @abstractmethod
    def line(self) -> tuple[Move, ...]:
        """What it plays without slips or playouts, up to the end of the game or the next unseen card."""

    @abstractmethod
    def ranked_moves(self) -> tuple[Move, ...]:
        """Every legal move, the best first."""

    def moves_to_advise(self) -> tuple[Move, ...]:
        """The order in which a hint tries them."""
        return self.ranked_moves()

    @abstractmethod
    def reason_for(self, move: Move) -> Reason:
        """What is good about a move."""


class PractisedPlayer(ModelPlayer):
    """A player with a crowd behind it, which plays well enough for its share of wins to mean something."""

    noise: float  # Small chances that differ by less than this cannot be told apart.
    clear_gain: float  # A review names its clearest mistake only if the better move gains this much,
    glaring_gain: float  # and any others only if theirs gain this much.

    @abstractmethod
    def chance(self) -> float: ...

    @abstractmethod
    def chance_after(self, move: Move) -> float:
        """Before any card that the move deals is seen."""

    @abstractmethod
    def chance_of_the_deal(self) -> float:
        """Its share of wins from the start, with the stock in its real order, though still unseen."""

    @abstractmethod
    def scores_of_the_deal(self) -> tuple[int, ...]:
        """The final scores, on those same cards, of players from careless to expert."""

    @abstractmethod
    def improve_on(self, played: Move) -> tuple[Move, Reason]:
        """The best move, and what is wrong with one that is clearly worse."""

    def against_strategy(self) -> Reason | None:
        """Names another strategy, if one would have a clearly better chance from here."""
        return None

    def is_good(self, move: Move) -> bool:
        """Whether no other move is clearly better."""
        return self.is_nearly(self.chance_after(move), self.chance_after(self.ranked_moves()[0]))

    def agreed_gain(self, played: Move, better: Move) -> float:
        """How much chance the better move gains, in the view of those who think it least."""
        return self.chance_after(better) - self.chance_after(played)

    def is_nearly(self, chance: float, best: float) -> bool:
        return chance >= NEARLY * best - self.noise


def player_at(game: Game, strategy: str | None = None) -> ModelPlayer | None:
    """The game's model player, who goes by the person's strategy, or else chooses one."""
    return game.coach.model_player(game, strategy)


def practised_at(game: Game, strategy: str | None = None) -> PractisedPlayer | None:
    player = player_at(game, strategy)
    return player if isinstance(player, PractisedPlayer) else None
