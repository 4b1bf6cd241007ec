"""A site as release 1.0.0 left it, and what that release answered. `record.py` made it; it never changes."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from tests.postgres import POSTGRES_SERVER, scratch_database

FOLDER = Path(__file__).with_name("recorded")
ENGINES = ["sqlite", "postgresql"] if POSTGRES_SERVER else ["sqlite"]


def answers():
    return json.loads(_text("answers.json"))


@contextmanager
def blank_database(engine, folder):
    if engine == "sqlite":
        yield f"sqlite:///{folder / 'site.db'}"
    else:
        with scratch_database() as url:
            yield url


@contextmanager
def recorded_database(engine, folder):
    """In format 0001, for today's server to migrate."""
    script = _text(f"{engine}.sql") + _text("rows.sql")
    with blank_database(engine, folder) as url:
        if engine == "sqlite":
            with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
                connection.executescript(f"PRAGMA journal_mode=WAL; BEGIN; {script} COMMIT;")
        else:
            import psycopg

            with psycopg.connect(url, client_encoding="utf8") as connection:
                connection.execute(f"SET TIME ZONE 'UTC'; {script}")
        yield url


def _text(name):
    return (FOLDER / name).read_text(encoding="utf-8")
