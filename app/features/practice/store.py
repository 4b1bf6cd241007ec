"""A player's mistakes as positions to solve. A missed one comes back, later each time that it is solved."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter

from sqlmodel import col, func, select, update

from app.engine.coaching.course import idea_broken
from app.engine.coaching.mistakes import Mistake
from app.engine.errors import NotFound
from app.engine.game import Game
from app.engine.position import Move
from app.engine.sentence import Sentence
from app.features.practice.rows import MistakeRow
from app.platform.database.connection import Records
from app.platform.database.rows import could_be_id, new_id
from app.play import finishes
from app.play.players.store import Player
from app.play.rows import FinishRow

WAITS = (timedelta(minutes=10), timedelta(days=1), timedelta(days=4))

_DUE_AT = col(MistakeRow.due_at)


@dataclass(frozen=True)
class SavedMistake:
    id: str
    game: Game  # Just before the mistake.
    played: Move
    due_at: datetime | None
    solved_since_missed: int | None


def unkept(records: Records, game_id: str, reviewed: Game, mistakes: Sequence[Mistake]) -> list[MistakeRow]:
    """Rows for those mistakes that no review of this game has given yet."""
    same_moves = select(FinishRow).filter_by(game_id=game_id, moves=" ".join(reviewed.moves))
    if (finish := records.exec(same_moves).first()) is None:
        return []
    kept = select(FinishRow.moves, MistakeRow.move).join(MistakeRow).where(FinishRow.game_id == game_id)
    known = {tuple(moves.split()[:move]) for moves, move in records.exec(kept)}
    return [
        MistakeRow(
            id=new_id(),
            finish_id=finish.id,
            player_id=finish.player_id,
            move=mistake.move,
            sweeper=mistake.strategy,
            habit=idea_broken(reviewed.at(mistake.move - 1), mistake.played, mistake.strategy),
            cost=mistake.cost,
            due_at=finish.finished_at,
            solved_since_missed=None,
        )
        for mistake in mistakes
        if reviewed.moves[: mistake.move] not in known
    ]


def has_due(records: Records, game_id: str, now: datetime) -> bool:
    due = select(MistakeRow.id).join(FinishRow).where(FinishRow.game_id == game_id, now >= _DUE_AT)
    return records.exec(due.limit(1)).first() is not None


def get(records: Records, player: Player | None, mistake_id: str) -> SavedMistake:
    row = records.get(MistakeRow, mistake_id) if could_be_id(mistake_id) else None
    if row is None or player is None or row.player_id != player.id:
        raise NotFound(Sentence("There is no such position of yours to practise."))
    whole = finishes.get(records, row.finish_id).game
    before = Game(whole.deal, whole.moves[: row.move - 1], strategy=row.sweeper)
    return SavedMistake(row.id, before, whole.moves[row.move - 1], row.due_at, row.solved_since_missed)


def next_due(records: Records, player: Player, now: datetime) -> SavedMistake | None:
    """Missed ones first, then those of the latest game, the costliest first."""
    due = select(MistakeRow).where(MistakeRow.player_id == player.id, now >= _DUE_AT)
    first = due.order_by(_DUE_AT.desc(), col(MistakeRow.cost).desc()).limit(1)
    # The first of each kind is found in the index, however many are due.
    for kinds in (range(len(WAITS)), [None]):
        rows = [row for kind in kinds for row in records.exec(first.filter_by(solved_since_missed=kind))]
        if rows:
            return get(records, player, max(rows, key=attrgetter("due_at", "cost")).id)
    return None


def outlook(records: Records, player: Player, now: datetime) -> tuple[int, datetime | None]:
    """How many are due, and when the next of the others will be."""
    due, soonest = func.count().filter(now >= _DUE_AT), func.min(_DUE_AT).filter(now < _DUE_AT)
    return records.exec(
        select(due, soonest).where(MistakeRow.player_id == player.id, _DUE_AT.is_not(None))
    ).one()


def note_answer(records: Records, mistake: SavedMistake, *, is_solved: bool, now: datetime) -> None:
    """Sets when the position comes back. Until it is due again, only the first answer counts."""
    if mistake.due_at is None or mistake.due_at > now:
        return
    solved = mistake.solved_since_missed
    if not is_solved:
        solved = 0
    elif solved is not None:
        solved += 1
    due_at = now + WAITS[solved] if solved is not None and solved < len(WAITS) else None
    records.exec(
        update(MistakeRow).filter_by(id=mistake.id).values(due_at=due_at, solved_since_missed=solved)
    )
