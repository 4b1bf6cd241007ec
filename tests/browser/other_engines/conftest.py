"""Where Firefox or WebKit is missing, its tests skip with a warning, or fail in CI."""

import os
import warnings
from contextlib import ExitStack, contextmanager

import pytest

from tests.browser.other_engines import drivers


@contextmanager
def _started(browser, *arguments):
    with ExitStack() as stack:
        try:
            driver = stack.enter_context(browser(*arguments))
        except drivers.Missing as missing:
            if os.environ.get("CI"):
                raise
            name = browser.__name__.upper()
            warnings.warn(f"NO {name}: ITS TESTS DID NOT RUN, because {missing}.", stacklevel=1)
            pytest.skip(f"NO {name}: {missing}")
        yield driver


@pytest.fixture(scope="package", params=[drivers.firefox, drivers.webkit], ids=["firefox", "webkit"])
def driver(request):
    with _started(request.param) as driver:
        yield driver


@pytest.fixture
def old_safari():
    """WebKit without popovers, as it was before iOS 17."""
    with _started(drivers.webkit, "--features=-PopoverAttribute") as driver:
        yield driver


@pytest.fixture(scope="package")
def site(server):
    return server.url
