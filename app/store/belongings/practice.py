from collections.abc import Iterator

from sqlmodel import select

from app.store.belongings import Belonging, Exported, NotExported
from app.store.database import Records
from app.store.players import Player
from app.store.rows.practice import MistakeRow, StudyRow


def _mistakes(records: Records, player: Player) -> Iterator[dict[str, object]]:
    for row in records.exec(
        select(MistakeRow).filter_by(player_id=player.id).execution_options(yield_per=500)
    ):
        yield {"finish": row.finish_id, "move": row.move, "habit": row.habit, "due_at": row.due_at}


BELONGINGS = [
    Belonging(MistakeRow, Exported("mistakes", _mistakes)),
    Belonging(StudyRow, NotExported("It follows from the finishes and their mistakes.")),
]
