"""The coach's queries: how a score compares with what people get, and the moves that were reviewed."""

from sqlmodel import col, func, select

from app.engine.position import Move
from app.engine.rule_set import RuleSet
from app.features.coach.rows import KeptReviewRow
from app.platform.database.connection import Records, upsert
from app.play.aid import USUAL_BOARD
from app.play.rows import FinishRow, GameRow

FEWEST_GAMES = 30
_SAMPLE = 1000


def share_beaten(records: Records, rules: RuleSet, score: int) -> float | None:
    """The share of unaided games with a worse score. Ids are random, so the first are a fair sample."""
    columns = FinishRow.rules, col(FinishRow.deal), FinishRow.aid, FinishRow.score
    sample = select(*columns).order_by(col(FinishRow.id)).limit(_SAMPLE).subquery()
    counts = select(func.count(), func.count().filter(sample.c.score > score)).where(
        sample.c.rules == rules.name, sample.c.deal.is_not(None), sample.c.aid <= USUAL_BOARD
    )
    games, beaten = records.exec(counts).one()
    return beaten / games if games >= FEWEST_GAMES else None


def keep_review(records: Records, game_id: str, moves: tuple[Move, ...]) -> None:
    """Stores the moves that were reviewed, unless their player has been deleted meanwhile."""
    if not records.exec(select(GameRow.id).filter_by(id=game_id).with_for_update(key_share=True)).first():
        return
    row = {"game_id": game_id, "moves": " ".join(moves)}
    records.exec(
        upsert(records.dialect, KeptReviewRow)
        .values(row)
        .on_conflict_do_update(index_elements=["game_id"], set_=row)
    )


def kept_review(records: Records, game_id: str) -> tuple[Move, ...] | None:
    row = records.get(KeptReviewRow, game_id)
    return tuple(row.moves.split()) if row else None
