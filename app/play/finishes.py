"""Finishes: frozen copies of games that reached their end."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache

from sqlalchemy import inspect
from sqlmodel import bindparam, col, func, insert, select

from app.engine.errors import NotFound
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.games.rule_sets import RULE_SETS
from app.platform.database.connection import Records
from app.platform.database.rows import AnyRow, could_be_id
from app.play.aid import Aid
from app.play.players.names import NAMELESS
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_ERASED, Player
from app.play.rows import FinishRow, GameRow

MOST_MOVES_A_SECOND = 4  # The most that a person can average over a whole game.
_MOST_TIES = 50  # Finishes of one score, among which the fastest is looked for.

_INSERT = insert(FinishRow)
_OF_ITS_GAME = inspect(GameRow).c["purpose", "subject", "strategy", "past_strategies"]
_FINISHES = select(FinishRow, *_OF_ITS_GAME).join_from(FinishRow, GameRow)
_BY_ID = _FINISHES.join(PlayerRow, col(PlayerRow.id) == FinishRow.player_id).where(
    col(FinishRow.id) == bindparam("finish"), ~IS_ERASED
)
_NAME = select(PlayerRow.name, PlayerRow.hidden).filter_by(id=bindparam("player"))
_BEST_FIRST = (
    col(FinishRow.aid) == Aid.SOLVER.value,
    col(FinishRow.score),
    col(FinishRow.aid),
    col(FinishRow.finished_at),
)
_BEST_AT = (
    _FINISHES.where(col(GameRow.player_id) == bindparam("player"), col(GameRow.cards) == bindparam("deck"))
    .where(col(GameRow.rules) == bindparam("rule_set"))
    .order_by(*_BEST_FIRST)
    .limit(_MOST_TIES)
)
_PLACE = func.row_number().over(partition_by=col(FinishRow.game_id), order_by=_BEST_FIRST).label("place")
_PLACES = select(FinishRow.id, _PLACE).where(col(FinishRow.game_id).in_(bindparam("games"))).subquery()
_BEST_OF_EACH = _FINISHES.where(col(FinishRow.id).in_(select(_PLACES.c.id).where(_PLACES.c.place == 1)))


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

    @property
    def rules(self) -> RuleSet:
        return self.game.deal.rules

    @property
    def merit(self) -> tuple[bool, int, Aid, int]:
        """Less is better. As on the boards, but a game without hints beats any game with them."""
        return not self.aid.is_without_hints, self.score, self.aid, self.milliseconds

    @property
    def is_too_fast(self) -> bool:
        return is_too_fast(len(self.game.moves), self.milliseconds)

    @property
    def milliseconds(self) -> int:
        elapsed = (self.finished_at - self.begun_at) // timedelta(milliseconds=1)
        return max(0, elapsed - self.paused_milliseconds)


def is_too_fast(move_count: int, milliseconds: int) -> bool:
    """Whether a game was played faster than hands can move."""
    return move_count * 1000 > MOST_MOVES_A_SECOND * milliseconds


def deal_columns(deal: Deal) -> dict[str, str | None]:
    number = None if deal.number is None else str(deal.number)
    return {"rules": deal.rules.name, "deal": number, "cards": " ".join(deal.deck)}


def deal_from(row: GameRow | FinishRow | AnyRow) -> Deal:
    return _deal(row.rules, row.cards, row.deal)


@lru_cache(maxsize=1024)  # Positions are looked up by their deck, which is quicker if it is the same object.
def _deal(rules: str, cards: str, number: str | None) -> Deal:
    return Deal(RULE_SETS[rules], tuple(cards.split()), int(number) if number else None)


def add(records: Records, finish: Finish) -> None:
    columns = {name: value for name, value in vars(finish).items() if name != "game"}
    records.exec(
        _INSERT, params=columns | {"moves": " ".join(finish.game.moves)} | deal_columns(finish.game.deal)
    )


def find(records: Records, finish_id: str) -> Finish | None:
    row = records.core.execute(_BY_ID, {"finish": finish_id}).first() if could_be_id(finish_id) else None
    return _finish_from(row) if row else None


def get(records: Records, finish_id: str) -> Finish:
    if finish := find(records, finish_id):
        return finish
    raise NotFound(Sentence("There is no such replay. The link may be cut short, or its player deleted it."))


def best_at(records: Records, player_id: str, deal: Deal) -> Finish | None:
    """The best finish of all the player's games with these cards under these rules."""
    cards = {"player": player_id, "deck": " ".join(deal.deck), "rule_set": deal.rules.name}
    best = map(_finish_from, records.core.execute(_BEST_AT, cards))
    return min(best, key=lambda finish: finish.merit, default=None)


def best_of_each(records: Records, game_ids: Collection[str]) -> dict[str, Finish]:
    """The best finish of each of those games that has one, by the game's id."""
    rows = records.core.execute(_BEST_OF_EACH, {"games": list(game_ids)})
    return {row.game_id: _finish_from(row) for row in rows}


def name_of(records: Records, player_id: str, viewer: Player | None) -> str:
    """A player's name as the viewer may see it: a hidden player's is withheld from others."""
    if viewer and viewer.id == player_id:
        return viewer.name
    player = records.core.execute(_NAME, {"player": player_id}).first()
    return player.name if player and not player.hidden else NAMELESS


def _finish_from(row: AnyRow) -> Finish:
    purpose = Purpose(row.purpose, row.subject)
    game = Game(deal_from(row), tuple(row.moves.split()), purpose=purpose, strategy=row.strategy)
    game = game.with_past_strategies(row.past_strategies)
    times = row.begun_at, row.finished_at, row.paused_milliseconds
    return Finish(row.id, row.game_id, row.player_id, game, row.score, Aid(row.aid), *times)
