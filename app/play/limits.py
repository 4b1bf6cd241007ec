"""Counts whatever a request stores against the limits of its address."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.platform.database.connection import Records
from app.platform.rates import Rate, Rates

# Each row of these tables counts. A write that adds rows only to other tables counts once.
_RATES: dict[str, Rate] = {"devices": "new players", "games": "new games", "finishes": "finished games"}


@contextmanager
def counting(records: Records, rates: Rates, address: str) -> Iterator[None]:
    """Raises TooFast at the end of a block that went past a limit, which undoes its transaction."""
    records.inserted.clear()
    yield
    records.flush()
    if inserted := records.inserted:
        costs = {rate: inserted[table] for table, rate in _RATES.items() if inserted[table]}
        for rate, amount in (costs or {"other changes": 1}).items():
            rates.spend(rate, address, amount)
