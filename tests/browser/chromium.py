"""Starts the machine's Chromium, or else Playwright's. For tests and benchmarks."""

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
    on_path = filter(None, map(shutil.which, _PROGRAMS))
    return playwright.chromium.launch(executable_path=next(on_path, None), args=_NO_CALLS_HOME)
