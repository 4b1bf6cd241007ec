"""Opens a database for a command, and reports a failure with its cause, which a player is never shown."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import exc

from app.platform.database import driver_errors, schema, sqlite_files
from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase
from app.platform.settings import read_settings


@contextmanager
def opened(url: str) -> Iterator[Database]:
    with closing(Database(url, quiet=True)) as database:
        try:
            yield database
        except Outage as outage:
            if driver_errors.is_failed_write(outage.__cause__):
                raise sqlite_files.DiskFull(database.place) from outage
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
