"""Every table that refers to players."""

from app.play import belongings as core
from app.site.features import FEATURES, SCHEMA

BELONGINGS = (*core.BELONGINGS, *(each for feature in FEATURES for each in feature.belongings))

# Every column that refers to a player. A table comes before those that it refers to.
PLAYER_COLUMNS = [
    key.parent
    for table in reversed(SCHEMA.sorted_tables)
    for key in table.foreign_keys
    if key.target_fullname == "players.id"
]

_BY_TABLE = {belonging.table: belonging for belonging in BELONGINGS}
# Those columns with their belongings, in the order in which merges and deletions go through them.
HOLDINGS = sorted(((_BY_TABLE[each.table], each) for each in PLAYER_COLUMNS), key=lambda pair: pair[0].turn)
