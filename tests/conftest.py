"""Databases for tests: SQLite always, and PostgreSQL too when TEST_POSTGRES_URL names a server.

A test that asks for `database_url`, itself or through another fixture, runs on each, unless it is marked
`sqlite_only`.
"""

import gc
import shutil
import signal
from contextlib import closing

import pytest

import app.site.features  # noqa: F401  The core needs its features.
from app.platform.database.connection import Database
from app.platform.database.location import read_url
from app.platform.database.schema import migrate
from app.site.templates import prepare_templates
from tests.postgres import POSTGRES_SERVER, scratch_database
from tests.records import StoreDriver

pytest_plugins = ["tests.rule_sets", "tests.site_fixtures"]
pytest.register_assert_rewrite("tests.site.every_game")

ENGINES = ["sqlite", "postgres"] if POSTGRES_SERVER else ["sqlite"]

prepare_templates()  # For tests that say a sentence and build no site.


def pytest_sessionstart():
    # A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    items[:] = [test for test in items if not _is_needless_repeat(test)]


def pytest_collection_finish():
    # As in the server: left alone, the collector walks every imported module again and again.
    gc.freeze()
    gc.set_threshold(20_000)


def _is_needless_repeat(test):
    engine = test.callspec.params.get("database_url") if hasattr(test, "callspec") else None
    return engine == "postgres" and test.get_closest_marker("sqlite_only")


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
        with scratch_database() as url:
            yield url


@pytest.fixture
def database(database_url):
    with closing(Database(database_url)) as database:
        yield database


@pytest.fixture
def driver(database):
    return StoreDriver(database)


@pytest.fixture
def sqlite_url(_sqlite_template, tmp_path_factory):
    return f"sqlite:///{shutil.copy(_sqlite_template, tmp_path_factory.mktemp('database'))}"


@pytest.fixture
def postgres_url(_postgres_template):
    with scratch_database(_postgres_template) as url:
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
    with scratch_database() as url:
        with closing(Database(url)) as database:
            migrate(database)
        yield read_url(url).database
