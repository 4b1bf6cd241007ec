"""Databases for tests: SQLite always, and PostgreSQL too when TEST_POSTGRES_URL names a server."""

import os
import secrets
import shutil
from contextlib import closing, contextmanager

import pytest
from sqlalchemy import NullPool, create_engine

from app.store.database import Database
from app.store.location import read_url
from app.store.schema import migrate
from tests.store.club import Club

POSTGRES_SERVER = os.environ.get("TEST_POSTGRES_URL")
ENGINES = ["sqlite", "postgres"] if POSTGRES_SERVER else ["sqlite"]


@pytest.fixture(params=ENGINES)
def database_url(request):
    """A fresh, migrated database of each kind in turn."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=ENGINES)
def blank_url(request, tmp_path):
    """A database of each kind in turn, with no tables yet."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'blank' / 'idle-year.db'}"
    else:
        with _postgres_database() as url:
            yield url


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture
def club(database):
    return Club(database)


@pytest.fixture
def sqlite_url(_sqlite_template, tmp_path_factory):
    return f"sqlite:///{shutil.copy(_sqlite_template, tmp_path_factory.mktemp('database'))}"


@pytest.fixture
def postgres_url(_postgres_template):
    with _postgres_database(_postgres_template) as url:
        yield url


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    with closing(Database(f"sqlite:///{tmp_path_factory.mktemp('template') / 'idle-year.db'}")) as database:
        migrate(database)
    return database.file


@pytest.fixture(scope="session")
def _postgres_template():
    if not POSTGRES_SERVER:
        pytest.skip("TEST_POSTGRES_URL names no server")
    with _postgres_database() as url:
        with closing(Database(url)) as database:
            migrate(database)
        yield read_url(url).database


@contextmanager
def _postgres_database(template="template0"):
    server, name = read_url(POSTGRES_SERVER), f"idle_year_test_{secrets.token_hex(6)}"
    with create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield server.set(drivername="postgresql", database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
