"""A game that a player has, with all that replaying its moves cannot tell."""

from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta, timezone, tzinfo
from operator import attrgetter
from typing import Any, Self

from propcache import cached_property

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
            aid=Aid(row.aid),
            plan=tuple(row.plan.split()),
            **_plain_values(row),
        )
        return game.with_past_strategies(row.past_strategies)

    @property
    def columns(self) -> dict[str, object]:
        """What its row says of it, except for its rules and its deal's number, which never change."""
        return _plain_values(self) | {
            "cards": self.id if self.is_sealed else " ".join(self.deal.deck),
            "moves": " ".join(self.moves),
            "undone": " ".join(self.undone),
            "plan": " ".join(self.plan),
            "past_strategies": self.past_strategies_text,
            "purpose": self.purpose.kind,
            "subject": self.purpose.subject,
            "aid": self.aid.value,
        }

    @cached_property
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
        """The game with its clock running again. The pause is added to `paused_milliseconds`."""
        paused = max(0, (now - (self.paused_at or now)) // timedelta(milliseconds=1))
        return replace(self, paused_at=None, paused_milliseconds=self.paused_milliseconds + paused)

    def home_zone(self, present: tzinfo) -> tzinfo:
        """The player's time zone at the first move or now, whichever has the later midnight."""
        if self.begun_at is None or self.utc_offset is None:
            return present
        has_gone_east = self.utc_offset < utc_offset(self.begun_at, present)
        return timezone(timedelta(minutes=self.utc_offset)) if has_gone_east else present

    def milliseconds_at(self, now: datetime) -> int:
        elapsed = (self.ended_at or self.paused_at or now) - (self.begun_at or now)
        return max(0, elapsed // timedelta(milliseconds=1) - self.paused_milliseconds)


_CONVERTED = {"deal", "moves", "undone", "plan", "past_strategies", "purpose", "aid"}
_STORED_AS_THEY_ARE = [each.name for each in fields(SavedGame) if each.name not in _CONVERTED]


_READ_THOSE = attrgetter(*_STORED_AS_THEY_ARE)


def _plain_values(source: object) -> dict[str, Any]:
    return dict(zip(_STORED_AS_THEY_ARE, _READ_THOSE(source), strict=True))


def utc_offset(moment: datetime, zone: tzinfo) -> int:
    """How many minutes that zone's clock was ahead of UTC."""
    return (moment.astimezone(zone).utcoffset() or timedelta()) // timedelta(minutes=1)
