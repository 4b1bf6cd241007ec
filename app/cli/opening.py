"""Opens a database for a command, whose user needs the cause of a failure where a player needs comfort."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.store.database import Database, Outage
from app.store.location import BadDatabase


@contextmanager
def opened(url: str) -> Iterator[Database]:
    log = logging.getLogger(Database.__module__)
    with closing(Database(url)) as database:
        log.disabled = True  # It would say the same thing a second time.
        try:
            yield database
        except Outage as outage:
            raise BadDatabase(f"The database failed: {outage.reason}") from outage
        finally:
            log.disabled = False
