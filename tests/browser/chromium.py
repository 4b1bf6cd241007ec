"""Starts the Chromium at TEST_CHROMIUM, or the machine's, or else Playwright's. For tests and benchmarks."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

# The shell is the same engine with no window round it, and opens a page in much less time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_NO_CALLS_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def launch(playwright: Playwright) -> Browser:
    program = os.environ.get("TEST_CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    return playwright.chromium.launch(executable_path=program, args=_NO_CALLS_HOME)
