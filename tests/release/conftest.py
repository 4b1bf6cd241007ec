"""Holds the releases still: what their manuals offered to links, programs and operators must keep working.

These tests drive the real server and the real command, and use no Python name of `app`. Add to them, but do
not change one to let new code pass. They leave free what is not public: added fields, wording, markup, the
addresses that forms post to, exact chances and grades, and which of several good moves a hint gives.

Most share one server, so a test that reads a board plays a deal that no other test finishes.
"""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.release.client import Client
from tests.release.recording import blank_database
from tests.servers import running_server


@pytest.fixture
def engine():
    """Unless the test is marked `on_each_engine`."""
    return "sqlite"


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory):
    @cache
    def site(engine):
        url = running.enter_context(blank_database(engine, tmp_path_factory.mktemp("site")))
        settings = {"IDLE_YEAR_RATE_LIMIT": "0", "IDLE_YEAR_METRICS_PORT": "0"}
        return url, running.enter_context(running_server(url, **settings))

    with ExitStack() as running:
        yield site


@pytest.fixture
def site_url(_shared_site, engine):
    return _shared_site(engine)[0]


@pytest.fixture
def server(_shared_site, engine):
    return _shared_site(engine)[1]


@pytest.fixture
def new_client(server):
    with ExitStack() as clients:
        yield lambda **options: clients.enter_context(Client(server, **options))


@pytest.fixture
def client(new_client):
    return new_client()


@pytest.fixture
def named(new_client):
    def player(name, **options):
        client = new_client(**options)
        client.rename(name)
        return client

    return player
