from collections.abc import Iterator

from sqlmodel import select

from app.features.practice import pages, store
from app.features.practice.rows import MistakeRow
from app.platform.database.connection import Records
from app.play.feature import Feature, Part
from app.play.players.belonging import Belonging, Exported
from app.play.players.store import Player
from app.play.visit import Visit


def _mistakes(records: Records, player: Player) -> Iterator[dict[str, object]]:
    for row in records.exec(
        select(MistakeRow).filter_by(player_id=player.id).execution_options(yield_per=500)
    ):
        yield {"finish": row.finish_id, "move": row.move, "habit": row.habit, "due_at": row.due_at}


def _offer(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        due, soonest = store.outlook(records, player, visit.now) if player else (0, None)
    return {"due": due, "wait": soonest and soonest - visit.now}


FEATURE = Feature(
    pages=[pages.router],
    redirects={"/practice": "/puzzles#practice"},
    parts=[Part("puzzles", "practice/offer.html", _offer)],
    belongings=[Belonging(MistakeRow, Exported("mistakes", _mistakes))],
)
