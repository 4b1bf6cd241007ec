"""Makes two players one. If that takes several transactions, neither can play until it is over."""

from datetime import datetime

from sqlmodel import delete, func, select, update

from app.platform.database import batches
from app.platform.database.connection import Records
from app.play.players import handover, shared
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.site.account.belongings import BELONGINGS, HOLDINGS

_BATCHES_WEIGHED = 20  # Of each table. If both players have more, it matters little which one goes.


def begin(records: Records, first: PlayerRow, second: PlayerRow, name: str, now: datetime) -> str:
    """Starts to merge two locked players. Returns the id of the one who goes: the one with fewer rows."""
    goes, stays = (first, second) if _size(records, first) < _size(records, second) else (second, first)
    rows = update(PlayerRow).values(
        name=name,
        has_own_name=any(each.has_own_name and each.name == name for each in (first, second)),
        language=first.language or second.language,
        hidden=goes.hidden or stays.hidden,
        created_at=min(goes.created_at, stays.created_at),
    )
    records.exec(rows.filter_by(id=goes.id).values(merging_with=stays.id, left_at=now))
    records.exec(rows.filter_by(id=stays.id).values(merging_with=goes.id))
    step(records, Merge(goes.id, stays.id, now))
    return goes.id


def step(records: Records, merge: Merge) -> bool:
    """Hands over at most a batch of each table, and says whether the merge is over."""
    shared.hold(records)
    # Each step looks at every table again, since others may have taken up one of the source's challenges.
    for belonging, column in HOLDINGS:
        if batches.has_any(records, column, merge.source):
            (belonging.hand_over or handover.move_some)(records, column, merge)
            if batches.has_any(records, column, merge.source):
                return False
    for belonging in BELONGINGS:
        if belonging.after_merge:
            belonging.after_merge(records, merge)
    records.exec(delete(PlayerRow).filter_by(id=merge.source))
    records.exec(update(PlayerRow).filter_by(id=merge.target).values(merging_with=None))
    return True


def _size(records: Records, player: PlayerRow) -> int:
    """How many whole batches of rows the player has."""
    most = _BATCHES_WEIGHED * batches.ROWS_AT_A_TIME
    theirs = (select(column).where(column == player.id).limit(most) for _, column in HOLDINGS)
    counts = select(*(select(func.count()).select_from(rows.subquery()).scalar_subquery() for rows in theirs))
    return int(sum(records.exec(counts).one()) // batches.ROWS_AT_A_TIME)
