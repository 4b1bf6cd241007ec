"""A game that a player has, with all that replaying its moves cannot tell."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Self

from app.engine.family import Outcome
from app.engine.game import Deal, Game
from app.engine.position import Move
from app.engine.purpose import Purpose
from app.games.rule_sets import RULE_SETS
from app.platform.database.rows import AnyRow
from app.play.aid import Aid
from app.play.finishes import deal_from
from app.play.rows import GameRow


@dataclass(frozen=True, kw_only=True)
class SavedGame(Game):
    id: str = ""  # Empty while a deal has only been looked at.
    revision: int = 0
    aid: Aid = Aid.NONE
    plan: tuple[Move, ...] = ()
    superseded: bool = False
    finish_id: str | None = None
    best_score: int | None = None
    begun_at: datetime | None = None
    paused_at: datetime | None = None
    paused_milliseconds: int = 0  # Of the pauses that are over.
    deadline: datetime | None = None  # Only a strict game has one.
    ended_at: datetime | None = None  # Of a strict game, however it came to its end.
    utc_offset: int | None = None  # In minutes, of its player's clock at the first move.

    @classmethod
    def of(cls, row: GameRow | AnyRow) -> Self:
        game = cls(
            Deal.numbered(RULE_SETS[row.rules], int(row.deal or "")) if row.is_sealed else deal_from(row),
            tuple(row.moves.split()),
            tuple(row.undone.split()),
            Purpose(row.purpose, row.subject),
            row.strategy,
            row.is_sealed,
            id=row.id,
            revision=row.revision,
            aid=Aid(row.aid),
            plan=tuple(row.plan.split()),
            superseded=row.superseded,
            finish_id=row.finish_id,
            best_score=row.best_score,
            begun_at=row.begun_at,
            paused_at=row.paused_at,
            paused_milliseconds=row.paused_milliseconds,
            deadline=row.deadline,
            ended_at=row.ended_at,
            utc_offset=row.utc_offset,
        )
        return game.with_past_strategies(row.past_strategies) if row.past_strategies else game

    @property
    def outcome(self) -> Outcome:
        standing = self.position.outcome
        return standing._replace(status="ended") if self.ended_at and not standing.is_over else standing

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.ended_at == self.deadline

    def undo(self, to: int | None = None) -> Self:
        """Goes back to an earlier position, at which a strict game had not been ended."""
        return replace(super().undo(to), ended_at=None)

    def milliseconds_left(self, now: datetime) -> int:
        """Of a strict game."""
        return max(0, ((self.deadline or now) - now) // timedelta(milliseconds=1))

    def resumed(self, now: datetime) -> Self:
        """With its clock running. The time of its first move stays true, and pauses are added up apart."""
        paused = max(0, (now - (self.paused_at or now)) // timedelta(milliseconds=1))
        return replace(self, paused_at=None, paused_milliseconds=self.paused_milliseconds + paused)

    def home_zone(self, present: tzinfo) -> tzinfo:
        """The player's time zone at the first move or now, whichever has the later midnight."""
        if (
            self.begun_at
            and self.utc_offset is not None
            and self.utc_offset < utc_offset(self.begun_at, present)
        ):
            return timezone(timedelta(minutes=self.utc_offset))
        return present

    def milliseconds_at(self, now: datetime) -> int:
        elapsed = (self.ended_at or self.paused_at or now) - (self.begun_at or now)
        return max(0, elapsed // timedelta(milliseconds=1) - self.paused_milliseconds)


def utc_offset(moment: datetime, zone: tzinfo) -> int:
    """How many minutes that zone's clock was ahead of UTC."""
    return (moment.astimezone(zone).utcoffset() or timedelta()) // timedelta(minutes=1)
