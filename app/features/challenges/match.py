"""A match: two players on the same cards, as one of them sees it. Every page takes its winner from here."""

from dataclasses import dataclass
from datetime import datetime

from app.engine.game import Game
from app.play.finishes import Finish
from app.play.players import namesakes


@dataclass(frozen=True)
class Link:
    """A shared deal."""

    id: str
    game_id: str
    game: Game  # At its start.
    sender_id: str
    to_beat: Finish | None = None  # Only `links.with_best` looks it up.


@dataclass(frozen=True)
class Side:
    player_id: str
    name: str
    finish: Finish | None  # Their best on these cards.
    answer: Finish | None  # Their best on the new deal that they sent back, if any.


@dataclass(frozen=True)
class Match:
    link: Link
    own: Side
    rival: Side  # The same player, for a link that nobody has taken up.
    taken_at: datetime

    @property
    def is_sender(self) -> bool:
        return self.own.player_id == self.link.sender_id

    @property
    def has_rival(self) -> bool:
        return self.own.player_id != self.rival.player_id

    @property
    def taker(self) -> Side:
        return self.rival if self.is_sender else self.own

    @property
    def finishes(self) -> tuple[Finish, Finish] | None:
        """The viewer's and the rival's, once both have one."""
        own, rivals = self.own.finish, self.rival.finish
        return (own, rivals) if own and rivals and self.has_rival else None

    @property
    def winner(self) -> Side | None:
        """None until both have finished, and for a draw."""
        if self.finishes is None or self.finishes[0].merit == self.finishes[1].merit:
            return None
        return self.own if self.finishes[0].merit < self.finishes[1].merit else self.rival

    @property
    def parted_after(self) -> int | None:
        """How many moves the two games share. None if they do not differ."""
        pairs = zip(*(finish.game.moves for finish in self.finishes or ()), strict=False)
        return next((count for count, (one, other) in enumerate(pairs) if one != other), None)

    def is_new_since(self, moment: datetime) -> bool:
        """Whether the rival has since taken the link up, done better on its cards, or answered."""
        done = [finish.finished_at for finish in (self.rival.finish, self.rival.answer) if finish]
        if self.is_sender:
            return self.has_rival and max([self.taken_at, *done]) > moment
        return any(at > max(moment, self.taken_at) for at in done)


def name_tags(matches: list[Match]) -> dict[str, str]:
    return namesakes.tags(
        {side.player_id: side.name for match in matches for side in (match.own, match.rival)}
    )
