from collections.abc import Iterator

from sqlmodel import select

from app.features.practice import pages
from app.features.practice.rows import MistakeRow, ReviewedFinishRow
from app.platform.database.connection import Records
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.players.store import Player


def _mistakes(records: Records, player: Player) -> Iterator[dict[str, object]]:
    for row in records.exec(
        select(MistakeRow).filter_by(player_id=player.id).execution_options(yield_per=500)
    ):
        yield {"finish": row.finish_id, "move": row.move, "habit": row.habit, "due_at": row.due_at}


BELONGINGS = [
    Belonging(MistakeRow, Exported("mistakes", _mistakes)),
    Belonging(ReviewedFinishRow, NotExported("It follows from the finishes and their mistakes.")),
]

FEATURE = Feature(pages=[pages.router], belongings=BELONGINGS)
