"""Holds release 1.0.0 still: what it offered to links, programs and operators must keep working.

These tests drive the real server and the real command, and use no Python name of `app`. Add to them, but do
not change one to let new code pass. They leave free what is not public: added fields, wording, the addresses
that forms post to, and which of several good moves a hint gives.
"""

from contextlib import ExitStack

import pytest

from tests.release.client import Client
from tests.release.recording import ENGINES, blank_database
from tests.servers import running_server


@pytest.fixture(scope="module", params=ENGINES)
def site_url(request, tmp_path_factory):
    with blank_database(request.param, tmp_path_factory.mktemp("site")) as url:
        yield url


@pytest.fixture(scope="module")
def server(site_url):
    with running_server(site_url, IDLE_YEAR_RATE_LIMIT="0") as server:
        yield server


@pytest.fixture
def new_client(server):
    with ExitStack() as clients:
        yield lambda **options: clients.enter_context(Client(server, **options))


@pytest.fixture
def client(new_client):
    return new_client()
