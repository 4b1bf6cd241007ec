"""Finishes: frozen copies of games that reached their end."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import cast

from sqlmodel import col, insert, select

from app.game import Deal, Game
from app.purpose import Kind, Purpose
from app.rules.errors import NotFound
from app.rules.rule_sets import RULE_SETS, RuleSet
from app.store.aid import IS_SECOND_TRY, Aid, is_programs
from app.store.database import Records
from app.store.rows import could_be_id
from app.store.rows.games import FinishRow, GameRow
from app.store.rows.players import PlayerRow

_INSERT = insert(FinishRow)
_FINISHES = select(FinishRow, GameRow.purpose, GameRow.subject, IS_SECOND_TRY).join(GameRow)


@dataclass(frozen=True)
class Finish:
    id: str
    game_id: str
    player_id: str
    game: Game
    score: int
    aid: Aid
    begun_at: datetime
    finished_at: datetime
    paused_milliseconds: int = 0
    is_second_try: bool = False  # Not stored: it is worked out when a finish is read.

    @property
    def rules(self) -> RuleSet:
        return self.game.deal.rules

    @property
    def is_programs(self) -> bool:
        return is_programs(len(self.game.moves), self.milliseconds)

    @property
    def milliseconds(self) -> int:
        elapsed = (self.finished_at - self.begun_at) // timedelta(milliseconds=1)
        return max(0, elapsed - self.paused_milliseconds)


def deal_columns(deal: Deal) -> dict[str, str | None]:
    number = None if deal.number is None else str(deal.number)
    return {"rules": deal.rules.name, "deal": number, "cards": " ".join(deal.deck)}


def deal_from(row: GameRow | FinishRow) -> Deal:
    return Deal(RULE_SETS[row.rules], tuple(row.cards.split()), int(row.deal) if row.deal else None)


def add(records: Records, finish: Finish) -> None:
    columns = {name: value for name, value in vars(finish).items() if name not in ("game", "is_second_try")}
    records.core.execute(
        _INSERT, columns | {"moves": " ".join(finish.game.moves)} | deal_columns(finish.game.deal)
    )


def get(records: Records, finish_id: str) -> Finish:
    row = records.exec(_FINISHES.where(FinishRow.id == finish_id)).first() if could_be_id(finish_id) else None
    if row is None:
        raise NotFound("There is no such replay. The link may be cut short, or its player deleted it.")
    return _finish_from(*row)


def name_on(records: Records, finish: Finish) -> str:
    """Its player's, which is withheld if an operator has hidden them."""
    player = records.get(PlayerRow, finish.player_id)
    return player.name if player and not player.hidden else "A player"


def all_of(records: Records, player_id: str) -> list[Finish]:
    query = _FINISHES.where(FinishRow.player_id == player_id).order_by(col(FinishRow.finished_at))
    return [_finish_from(*row) for row in records.exec(query)]


def aids_of(records: Records, finish_ids: list[str]) -> dict[str, Aid]:
    query = select(FinishRow.id, FinishRow.aid).where(col(FinishRow.id).in_(finish_ids))
    return {finish_id: Aid(aid) for finish_id, aid in records.exec(query)}


def _finish_from(row: FinishRow, kind: str, subject: str, is_second_try: bool) -> Finish:
    game = Game(deal_from(row), tuple(row.moves.split()), purpose=Purpose(cast(Kind, kind), subject))
    times = row.begun_at, row.finished_at, row.paused_milliseconds
    return Finish(row.id, row.game_id, row.player_id, game, row.score, Aid(row.aid), *times, is_second_try)
