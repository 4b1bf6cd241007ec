"""Opens a database for a command, whose user needs the cause of a failure where a player needs comfort."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import exc

from app.platform.database import schema
from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase
from app.platform.settings import read_settings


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


@contextmanager
def site_data() -> Iterator[Database]:
    """Opens the site's own database, which must be in this release's format."""
    with opened(read_settings().database_url) as database:
        schema.require_current(database)
        yield database
