"""A race as it stands: who hosts, who leads, and what each visitor is shown."""

import zlib
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil
from typing import Literal

from propcache import cached_property

from app.engine.rule_set import RuleSet
from app.play.finishes import is_too_fast
from app.play.players import namesakes
from app.play.players.names import NAMELESS
from app.play.players.store import Player
from app.play.saved_game import SavedGame
from app.play.strict import TIME_ALLOWED

MOST_RACERS = 31  # A host and 30 friends.
COUNTDOWN = timedelta(seconds=5)
AWAY_AFTER = timedelta(seconds=15)
_HOST_MAY_BE_AWAY_FOR = timedelta(minutes=1)  # Long enough to send the link in another app.
_HOST_MAY_WAIT_FOR = timedelta(minutes=3)
_START_IS_LIKELY_FOR = timedelta(hours=1)  # After any racer was last on the site.
_REMATCH_IS_LIKELY_FOR = timedelta(minutes=10)

RaceStatus = Literal["waiting", "running", "over"]


@dataclass(frozen=True, eq=False)
class Racer:
    seat: int
    player: Player
    game: SavedGame | None  # None until the cards show.
    seen_at: datetime | None

    @property
    def has_finished(self) -> bool:
        """Whether they played until no move was left."""
        return self.game is not None and self.game.position.outcome.is_over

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
        """Less is better: the score, and then the time. Giving up sooner is no merit."""
        return self.score or 0, not self.has_finished, self.milliseconds if self.has_finished else 0

    @cached_property
    def fingerprint(self) -> int:
        return zlib.crc32(repr((self.seat, self.player, self.merit, self.is_playing)).encode())

    def name_for(self, viewer: "Racer | None") -> str:
        is_own = viewer and viewer.player.id == self.player.id
        return self.player.name if is_own or not self.player.hidden else NAMELESS


@dataclass(frozen=True)
class Race:
    id: str
    now: datetime  # When it was read.
    rules: RuleSet
    club_id: str | None
    gathered_at: datetime
    starts_at: datetime | None
    racers: tuple[Racer, ...]  # In the order of their seats, and never none.
    previous_id: str | None
    rematch_id: str | None
    removed_ids: frozenset[str]  # Of the players whom a host has removed, here or before a rematch.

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
    def is_full(self) -> bool:
        return len(self.racers) >= MOST_RACERS

    def is_unseen_for(self, racer: Racer, span: timedelta) -> bool:
        return racer.seen_at is None or self.now - racer.seen_at >= span

    @cached_property
    def absent(self) -> list[Racer]:
        """In the lobby, those who have no page of the site open."""
        return (
            [] if self.starts_at else [each for each in self.racers if self.is_unseen_for(each, AWAY_AFTER)]
        )

    @property
    def may_be_taken_over(self) -> bool:
        is_stalled = self.now - self.gathered_at > _HOST_MAY_WAIT_FOR
        return is_stalled or self.is_unseen_for(self.host, _HOST_MAY_BE_AWAY_FOR)

    @property
    def time_left(self) -> timedelta:
        return max(timedelta(), (self.starts_at or self.now) + TIME_ALLOWED - self.now)

    @property
    def minutes_left(self) -> int:
        return ceil(self.time_left / timedelta(minutes=1)) if self.is_being_played else 0

    @property
    def is_being_played(self) -> bool:
        return bool(self.still_playing and self.time_left)

    @property
    def may_go_on(self) -> bool:
        """Whether its racers have something to wait for: its start, its end, or a rematch."""
        if not self.shows_cards:
            return not all(self.is_unseen_for(racer, _START_IS_LIKELY_FOR) for racer in self.racers)
        if self.is_being_played:
            return True
        ends = (racer.game.ended_at or racer.game.deadline for racer in self.racers if racer.game)
        return not self.rematch_id and self.now - max(filter(None, ends)) < _REMATCH_IS_LIKELY_FOR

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

    @property
    def leaders(self) -> list[Racer]:
        """Nobody leads who has made no move."""
        return [racer for rank, racer in self.standings if rank == 1 and racer.game and racer.game.moves]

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
        racers, absent = [each.fingerprint for each in self.racers], [each.seat for each in self.absent]
        shown = racers, absent, self.minutes_left, self.is_over
        return f"{zlib.crc32(repr(shown).encode()):x}"

    def stage(self, player: Player | None) -> str:
        """What the race's page shows that player. A second word says what more it offers."""
        viewer = self.racer(player)
        if viewer and viewer.is_playing:
            return "playing"
        if self.rematch_id:
            return "rematch"
        if viewer is None:
            if player and player.id in self.removed_ids:
                return "removed"
            if self.starts_at:
                return "late over" if self.is_over else "late"
            return "full" if self.is_full else "invited"
        if self.starts_at:
            return "countdown" if not self.shows_cards else "over" if self.is_over else "done"
        if viewer is self.host:
            return "lobby host"
        return "lobby stalled" if self.may_be_taken_over else "lobby"
