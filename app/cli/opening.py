"""Opens a database for a command, whose user needs the cause of a failure where a player needs comfort."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import exc

from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase


@contextmanager
def opened(url: str) -> Iterator[Database]:
    with closing(Database(url, quiet=True)) as database:
        try:
            yield database
        except Outage as outage:
            raise BadDatabase(f"The database failed: {outage.reason}") from outage
        except exc.DBAPIError as error:  # Such as a user who may not create tables.
            cause = str(error.orig).partition("\n")[0]
            raise BadDatabase(f"The database refused: {cause} ({database.place})") from error
