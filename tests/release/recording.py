"""Sites as releases left them, by database format, and what each release answered.

`record.py` made them, and they never change.
"""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.postgres import POSTGRES_SERVER, scratch_database

FOLDER = Path(__file__).with_name("recorded")
ENGINES = ["sqlite", "postgresql"] if POSTGRES_SERVER else ["sqlite"]

on_each_engine = pytest.mark.parametrize("engine", ENGINES)


def answers(format):
    return json.loads(_text(format, "answers.json"))


@contextmanager
def blank_database(engine, folder):
    if engine == "sqlite":
        yield f"sqlite:///{folder / 'site.db'}"
    else:
        with scratch_database() as url:
            yield url


@contextmanager
def recorded_database(format, engine, folder):
    """As its release left it, for today's server to migrate."""
    script = _text(format, f"{engine}.sql") + _text(format, "rows.sql")
    with blank_database(engine, folder) as url:
        if engine == "sqlite":
            with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
                connection.executescript(f"PRAGMA journal_mode=WAL; BEGIN; {script} COMMIT;")
        else:
            import psycopg

            with psycopg.connect(url, client_encoding="utf8") as connection:
                connection.execute(f"SET TIME ZONE 'UTC'; {script}")
        yield url


def _text(format, name):
    return (FOLDER / format / name).read_text(encoding="utf-8")
