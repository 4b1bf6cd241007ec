"""The real application on a real database, driven in this process."""

import threading
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from anyio.from_thread import start_blocking_portal

from app.games.warm_up import warm_up
from app.platform.searches.answers import Answers
from app.platform.settings import Settings
from app.play.running_site import Site
from app.site.application import create_routes, for_site
from tests.visitor import Visitor


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 11, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class BlockingTransport(httpx.BaseTransport):
    """The event loop has a thread of its own, since Playwright keeps one running in the main thread."""

    def __init__(self, app, portal, address):
        self.inner = httpx.ASGITransport(app, client=(address, 1234), raise_app_exceptions=False)
        self.portal = portal

    def handle_request(self, request):
        async def ask():
            request.read()
            response = await self.inner.handle_async_request(request)
            body = b"".join([chunk async for chunk in response.stream])
            return httpx.Response(response.status_code, headers=response.headers, content=body)

        return self.portal.call(ask)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings():
    """Parametrize this to change the site's settings."""
    return {}


@pytest.fixture
def site(database_url, clock, settings):
    warm_up()  # Or the first tests would be told, on a busy machine, that the solver is starting.
    site = Site(Settings(database_url=database_url, **settings), clock)
    site.answers.start()
    yield site
    site.close()


@pytest.fixture
def held_searches(monkeypatch):
    """No visitor's search ends until this event is set."""
    release, metered = threading.Event(), Answers._metered
    monkeypatch.setattr(Answers, "_metered", lambda *given: release.wait() and metered(*given))
    yield release
    release.set()


@pytest.fixture(scope="session")
def routes():
    return create_routes()


@pytest.fixture
def new_visitor(routes, site):
    app = for_site(routes, site)
    with start_blocking_portal() as portal:

        def new_visitor(address="192.0.2.1", base_url="http://idle.test"):
            visitor = Visitor(transport=BlockingTransport(app, portal, address), base_url=base_url)
            visitor.site = site
            return visitor

        yield new_visitor


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()


@pytest.fixture
def friend(new_visitor):
    return new_visitor()
