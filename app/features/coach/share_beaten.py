"""How a score compares with what people get."""

from sqlmodel import col, func, select

from app.engine.rule_set import RuleSet
from app.platform.database.connection import Records
from app.play.aid import USUAL_BOARD
from app.play.rows import FinishRow

FEWEST_GAMES = 30
_SAMPLE = 1000


def share_beaten(records: Records, rules: RuleSet, score: int) -> float | None:
    """Of games of numbered deals without the solver. Ids are random, so the first are a fair sample."""
    columns = FinishRow.rules, col(FinishRow.deal), FinishRow.aid, FinishRow.score
    sample = select(*columns).order_by(col(FinishRow.id)).limit(_SAMPLE).subquery()
    counts = select(func.count(), func.count().filter(sample.c.score > score)).where(
        sample.c.rules == rules.name, sample.c.deal.is_not(None), sample.c.aid <= USUAL_BOARD
    )
    games, beaten = records.exec(counts).one()
    return beaten / games if games >= FEWEST_GAMES else None
