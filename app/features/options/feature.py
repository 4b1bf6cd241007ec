from app.features.options import pages, store
from app.features.options.rows import OptionRow
from app.platform.database.connection import Records
from app.play.feature import Feature, Part
from app.play.players.belonging import Belonging, Exported
from app.play.players.store import Player
from app.play.visit import Visit


def _options_of(records: Records, player: Player) -> list[dict[str, object]]:
    return [{"name": name, "on": is_on} for name, is_on in store.of(records, player).items()]


BELONGINGS = [
    Belonging(OptionRow, Exported("options", _options_of), hand_over=store.hand_over, prevents_pruning=False)
]


def _stored(visit: Visit) -> dict[str, object] | None:
    with visit.reading() as (records, player):
        return {"options": store.of(records, player)} if player else None


FEATURE = Feature(
    pages=[pages.router],
    parts=[Part("html attributes", "options/attributes.html", _stored)],
    belongings=BELONGINGS,
)
