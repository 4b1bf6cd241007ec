from collections.abc import Iterator

from sqlmodel import select

from app.features.practice import pages, reviews
from app.features.practice.rows import MistakeRow, ReviewedFinishRow
from app.platform.database.connection import Records
from app.play.feature import Feature, Part
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.players.store import Player
from app.play.visit import Visit


def _mistakes(records: Records, player: Player) -> Iterator[dict[str, object]]:
    for row in records.exec(
        select(MistakeRow).filter_by(player_id=player.id).execution_options(yield_per=500)
    ):
        yield {"finish": row.finish_id, "move": row.move, "habit": row.habit, "due_at": row.due_at}


BELONGINGS = [
    Belonging(MistakeRow, Exported("mistakes", _mistakes)),
    Belonging(ReviewedFinishRow, NotExported("It follows from the finishes and their mistakes.")),
]


def _progress(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        return {"progress": reviews.progress(records, player) if player else []}


FEATURE = Feature(
    pages=[pages.router],
    parts=[Part("my page", "practice/progress_made.html", _progress, order=40)],
    belongings=BELONGINGS,
)
