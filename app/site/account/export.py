"""A player's data as JSON, written as it is read."""

import json
from collections.abc import Iterator
from operator import methodcaller

from app.platform.database.connection import Records
from app.play.players.belonging import Exported
from app.play.players.store import Player
from app.site.account.belongings import all_belongings

_encode = json.JSONEncoder(ensure_ascii=False, default=methodcaller("isoformat")).encode


def pieces(records: Records, player: Player | None) -> Iterator[str]:
    yield f'{{"name": {_encode(player.name if player else None)}'
    for export in (belonging.export for belonging in all_belongings()):
        if isinstance(export, Exported):
            yield f", {_encode(export.key)}: ["
            for number, item in enumerate(export.items(records, player) if player else []):
                yield f"{',' if number else ''}\n{_encode(item)}"
            yield "]"
    yield "}\n"
