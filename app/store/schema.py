"""Creates the database, or brings it up to this release's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from app.resources import MIGRATIONS
from app.store.database import Database


def migrate(database: Database) -> None:
    if database.is_sqlite:
        Path(database.engine.url.database or "").parent.mkdir(parents=True, exist_ok=True)
        with database.reading() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    with database.writing() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "head")
