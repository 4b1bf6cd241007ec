"""Where the analysis board stands. All of it is in the address, and none of it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from urllib.parse import urlencode

from propcache import cached_property

from app.engine.errors import IllegalMove, NotFound, Unreadable
from app.engine.game import Deal, Game
from app.engine.position import Line, Move
from app.engine.reason import Reason
from app.engine.sentence import Sentence
from app.play import addresses


class Point(NamedTuple):
    """The move that the coach is explaining, while the board shows the line of its reason."""

    made: int  # Moves before it.
    move: Move


@dataclass(frozen=True)
class Place:
    deal: Deal
    moves: Line = ()  # To the position on the table.
    ahead: Line = ()  # What Forward plays, if that is not the rest of the reviewed game.
    played: Line = ()  # The reviewed game.
    strategy: str | None = None
    point: Point | None = None
    past_strategies: str = ""  # Of the reviewed game.
    shows_figures: bool = False  # A review hides them until Figures is pressed.
    # These name games, and so mean nothing to anyone who is sent the address.
    game_id: str = ""  # The reviewed one.
    peek: str = ""  # The one under way, whose stock the player has asked to see.

    @classmethod
    def reviewing(cls, game: Game, game_id: str = "") -> Self:
        past = game.past_strategies_text
        return cls(
            game.deal, played=game.moves, strategy=game.strategy, past_strategies=past, game_id=game_id
        )

    @classmethod
    def read(cls, deal: Deal, fields: Mapping[str, str]) -> Self:
        game = _after(Game(deal), fields.get("moves", ""))
        return cls(
            deal,
            game.moves,
            _after(game, fields.get("ahead", "")).moves[len(game.moves) :],
            _after(Game(deal), fields.get("played", "")).moves,
            deal.rules.strategies.read(fields.get("strategy")),
            _read_point(game, fields["point"]) if fields.get("point") else None,
            fields.get("past", ""),
            "figures" in fields,
            fields.get("game", ""),
            fields.get("peek", ""),
        )

    @property
    def fields(self) -> dict[str, str]:
        fields = {
            "cards": "" if self.deal.number else " ".join(self.deal.deck),
            "moves": " ".join(self.moves),
            "ahead": " ".join(self.ahead),
            "played": " ".join(self.played),
            "strategy": self.strategy or "",
            "point": f"{self.point.made}.{self.point.move}" if self.point else "",
            "past": self.past_strategies,
            "figures": "yes" if self.shows_figures else "",
            "game": self.game_id,
            "peek": self.peek,
        }
        return {name: value for name, value in fields.items() if value}

    @property
    def path(self) -> str:
        return f"/analysis/{self.deal.rules.name}/{self.deal.number or 'custom'}"

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    @property
    def address(self) -> str:
        return addresses.with_query(self.path, **self.fields)

    @cached_property
    def game(self) -> Game:
        return self.game_after(len(self.moves))

    @cached_property
    def reviewed(self) -> Game:
        return Game(self.deal, self.played, strategy=self.strategy).with_past_strategies(self.past_strategies)

    def game_after(self, made: int) -> Game:
        return Game(self.deal, self.moves[:made], strategy=self.reviewed.at(min(made, self.fork)).strategy)

    @property
    def fork(self) -> int:
        """How many of the moves are the reviewed game's."""
        pairs = zip(self.moves, self.played, strict=False)
        same = min(len(self.moves), len(self.played))
        return next((made for made, (move, played) in enumerate(pairs) if move != played), same)

    @property
    def is_in_game(self) -> bool:
        """Whether it is at a position of the reviewed game, and following no other line."""
        return bool(self.played) and self.fork == len(self.moves) and not (self.ahead or self.point)

    @property
    def next_move(self) -> Move | None:
        return next(iter(self.played[len(self.moves) :] if self.is_in_game else self.ahead), None)

    def play(self, text: str) -> Self:
        moves = self.game.play(text).moves
        if moves[-1:] == self.ahead[:1]:
            return replace(self, moves=moves, ahead=self.ahead[1:])
        return replace(self, moves=moves, ahead=(), point=None)

    def forward(self) -> Self:
        return self.play(self.next_move) if self.next_move else self

    def back(self) -> Self:
        """Keeps the move for Forward. Backing out of a line that the coach showed leads to the game."""
        made = len(self.moves) - 1
        if made < 0:
            return self
        point = self.point if self.point and self.point.made < made else None
        if self.is_in_game or (self.played and self.point and not point and made <= self.fork):
            return self.in_game(made)
        return replace(self, moves=self.moves[:-1], ahead=self.moves[-1:] + self.ahead, point=point)

    def in_game(self, made: int) -> Self:
        if not 0 <= made <= len(self.played):
            raise NotFound(
                Sentence(
                    "This game has moves 0 to %(last)s, so there is no move %(number)s.",
                    last=len(self.played),
                    number=made,
                )
            )
        return replace(self, moves=self.played[:made], ahead=(), point=None)

    def showing(self, made: int, move: Move, reason: Reason) -> Self | None:
        """The place after the first move of a reason's line. None if the line is only the judged move."""
        if reason.line in ((), (move,)):
            return None
        moves = self.moves[:made] + reason.line[:1]
        return replace(self, moves=moves, ahead=reason.line[1:], point=Point(made, move))

    def before(self, line: Line) -> Self:
        return replace(self, ahead=line, point=None)

    def with_figures(self, are_shown: bool) -> Self:
        return replace(self, shows_figures=are_shown)

    def peeking(self, game_id: str) -> Self:
        return replace(self, peek=game_id if self.deal.rules.hides_cards else "")


def _after(game: Game, moves: str) -> Game:
    for move in moves.split():
        try:
            game = game.play(move)
        except IllegalMove:
            # The rules' own reason could tell of cards that the player has not seen.
            raise Unreadable(
                Sentence("Move %(number)s in this address cannot be played.", number=len(game.moves) + 1)
            ) from None
    return game


def _read_point(game: Game, text: str) -> Point:
    number, _, move = text.partition(".")
    for made in range(len(game.moves)):
        if number == str(made) and move in game.position_after(made).moves:
            return Point(made, move)
    raise Unreadable(Sentence("The “point” in this address names no move of its line."))
