from app.features.options import pages, store
from app.features.options.rows import OptionRow
from app.platform.database.connection import Records
from app.play.feature import Feature
from app.play.players.belonging import Belonging, Exported
from app.play.players.store import Player


def _options_of(records: Records, player: Player) -> list[dict[str, object]]:
    return [{"name": name, "on": is_on} for name, is_on in store.of(records, player).items()]


BELONGINGS = [
    Belonging(OptionRow, Exported("options", _options_of), hand_over=store.hand_over, is_of_worth=False)
]

FEATURE = Feature(pages=[pages.router], belongings=BELONGINGS)
