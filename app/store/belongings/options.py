from app.store import options
from app.store.belongings import Belonging, Exported
from app.store.database import Records
from app.store.players import Player
from app.store.rows.options import OptionRow


def _options_of(records: Records, player: Player) -> list[dict[str, object]]:
    return [{"name": name, "on": is_on} for name, is_on in options.of(records, player).items()]


BELONGINGS = [
    Belonging(OptionRow, Exported("options", _options_of), hand_over=options.hand_over, is_of_worth=False)
]
