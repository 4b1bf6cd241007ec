"""Finishes: frozen copies of games that reached their end."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, insert, select

from app.game import Deal, Game
from app.rules.errors import NotFound
from app.rules.rule_sets import RULE_SETS, RuleSet
from app.store.tables import FINISHES, PLAYERS, Aid, could_be_id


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

    @property
    def milliseconds(self) -> int:
        return max(0, (self.finished_at - self.begun_at) // timedelta(milliseconds=1))


def deal_columns(deal: Deal) -> dict[str, str | None]:
    number = None if deal.number is None else str(deal.number)
    return {"rules": deal.rules.name, "deal": number, "cards": " ".join(deal.deck)}


def deal_from(row: Row[*tuple[Any, ...]]) -> Deal:
    return Deal(RULE_SETS[row.rules], tuple(row.cards.split()), int(row.deal) if row.deal else None)


def add(connection: Connection, finish: Finish) -> None:
    columns = {name: value for name, value in vars(finish).items() if name != "game"}
    columns |= {"moves": " ".join(finish.game.moves), "card_count": len(finish.game.deal.deck)}
    connection.execute(insert(FINISHES), columns | deal_columns(finish.game.deal))


def get(connection: Connection, finish_id: str) -> tuple[Finish, str]:
    """The finish and its player's name, which is withheld if an operator has hidden them."""
    query = select(FINISHES, PLAYERS.c.name, PLAYERS.c.hidden).join(PLAYERS).where(FINISHES.c.id == finish_id)
    row = connection.execute(query).first() if could_be_id(finish_id) else None
    if row is None:
        raise NotFound("There is no such replay. The link may be cut short, or its player deleted it.")
    return _finish_from(row), "A player" if row.hidden else row.name


def all_of(connection: Connection, player_id: str) -> list[Finish]:
    query = select(FINISHES).where(FINISHES.c.player_id == player_id).order_by(FINISHES.c.finished_at)
    return [_finish_from(row) for row in connection.execute(query)]


def aids_of(connection: Connection, finish_ids: list[str]) -> dict[str, Aid]:
    query = select(FINISHES.c.id, FINISHES.c.aid).where(FINISHES.c.id.in_(finish_ids))
    return {row.id: Aid(row.aid) for row in connection.execute(query)}


def typed_sizes_won(connection: Connection, player_id: str, rules: RuleSet) -> set[int]:
    """How many cards were in each typed deal that the player has won without the solver."""
    query = select(FINISHES.c.card_count).where(
        FINISHES.c.player_id == player_id,
        FINISHES.c.deal.is_(None),
        FINISHES.c.rules == rules.name,
        FINISHES.c.score == rules.family.winning_score,
        FINISHES.c.aid < Aid.SOLVER,
    )
    return set(connection.scalars(query.distinct()))


def _finish_from(row: Row[*tuple[Any, ...]]) -> Finish:
    game = Game(deal_from(row), tuple(row.moves.split()))
    return Finish(
        row.id, row.game_id, row.player_id, game, row.score, Aid(row.aid), row.begun_at, row.finished_at
    )
