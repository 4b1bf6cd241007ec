"""How a write may rely on rows that are not its own player's: those of a club, a challenge or a merge."""

from sqlmodel import func, select

from app.platform.database.connection import Records

_HOLD = select(func.pg_advisory_xact_lock(int.from_bytes(b"Shared")))


def hold(records: Records) -> None:
    """Until this transaction ends, no other changes a club or challenge, or merges or deletes anyone.

    Lock every player first, then call this, and only then read what is shared. It is one lock, and the last
    to be taken, so it cannot deadlock. Moves do not need it, and SQLite's writers take turns anyway.
    """
    if records.dialect == "postgresql":
        records.exec(_HOLD)
