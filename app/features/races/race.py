"""A race as it stands: who hosts, who leads, and what each visitor has before them."""

import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from propcache import cached_property

from app.engine.rule_set import RuleSet
from app.play.finishes import is_too_fast
from app.play.players import namesakes
from app.play.players.store import Player
from app.play.saved_game import SavedGame

MOST_RACERS = 31  # A host and 30 friends.
COUNTDOWN = timedelta(seconds=5)
HOST_IS_AWAY_AFTER = timedelta(minutes=1)

RaceStatus = Literal["waiting", "running", "over"]


@dataclass(frozen=True, eq=False)
class Racer:
    seat: int
    player: Player
    game: SavedGame | None  # None until the cards show.

    @cached_property
    def is_playing(self) -> bool:
        return self.game is not None and self.game.ended_at is None

    @cached_property
    def score(self) -> int | None:
        return self.game.outcome.score if self.game else None

    @cached_property
    def milliseconds(self) -> int:
        """How long their game took, or 0 until it is over."""
        return self.game.milliseconds_at(self.game.ended_at) if self.game and self.game.ended_at else 0

    @property
    def is_too_fast(self) -> bool:
        return self.game is not None and is_too_fast(len(self.game.moves), self.milliseconds)

    @cached_property
    def merit(self) -> tuple[int, bool, int]:
        """Less is better: the score, and then the time, which one who is still playing has yet to set."""
        return self.score or 0, self.is_playing, self.milliseconds

    @cached_property
    def fingerprint(self) -> int:
        return zlib.crc32(repr((self.seat, self.player, self.merit)).encode())

    def name_for(self, viewer: "Racer | None") -> str:
        is_own = viewer and viewer.player.id == self.player.id
        return self.player.name if is_own or not self.player.hidden else "A player"


@dataclass(frozen=True)
class Race:
    id: str
    now: datetime  # When it stood so.
    rules: RuleSet
    club_id: str | None
    host_seen_at: datetime
    starts_at: datetime | None
    racers: tuple[Racer, ...]  # In the order of their seats, and never none.
    previous_id: str | None
    rematch_id: str | None
    awaited: tuple[str, ...] = ()  # In a rematch's lobby, the names of those who have yet to come along.

    @property
    def shows_cards(self) -> bool:
        return self.host.game is not None

    @cached_property
    def is_over(self) -> bool:
        return all(racer.game and not racer.game.is_sealed for racer in self.racers)

    @property
    def status(self) -> RaceStatus:
        return "over" if self.is_over else "running" if self.starts_at else "waiting"

    @property
    def host(self) -> Racer:
        return self.racers[0]

    @property
    def is_host_away(self) -> bool:
        return self.now - self.host_seen_at > HOST_IS_AWAY_AFTER

    def racer(self, player: Player | None) -> Racer | None:
        """The player's seat. Of two that a merge has left them, one that is still playing comes first."""
        theirs = (racer for racer in self.racers if player and racer.player.id == player.id)
        return max(theirs, key=lambda racer: racer.is_playing, default=None)

    @cached_property
    def standings(self) -> list[tuple[int, Racer]]:
        """Each racer with their rank, the best first. Equals share a rank."""
        ordered = sorted(self.racers, key=lambda racer: racer.merit)
        merits = [racer.merit for racer in ordered]
        return [(merits.index(racer.merit) + 1, racer) for racer in ordered]

    def rank_of(self, racer: Racer) -> int:
        return next(rank for rank, each in self.standings if each is racer)

    @cached_property
    def still_playing(self) -> int:
        return sum(racer.is_playing for racer in self.racers)

    @cached_property
    def tags(self) -> dict[str, str]:
        shown = (racer.player for racer in self.racers if not racer.player.hidden)
        return namesakes.tags({player.id: player.name for player in shown})

    @cached_property
    def version(self) -> str:
        """Changes with the list of racers, and is the same on every worker."""
        shown = [racer.fingerprint for racer in self.racers], self.awaited, self.is_over
        return f"{zlib.crc32(repr(shown).encode()):x}"

    def stage(self, viewer: Racer | None) -> str:
        """What the race's page shows the viewer. A second word says what more it offers."""
        if viewer is None:
            stage = "late" if self.starts_at else "invited"
        elif not self.starts_at:
            return "lobby host" if viewer is self.host else "lobby away" if self.is_host_away else "lobby"
        elif not self.shows_cards:
            return "countdown"
        elif viewer.is_playing:
            return "playing"
        else:
            stage = "over" if self.is_over else "done"
        return f"{stage} rematch" if self.rematch_id else stage
