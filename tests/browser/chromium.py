"""Starts the machine's Chromium, or else Playwright's. For tests and benchmarks."""

import shutil

from playwright.sync_api import Browser, Playwright

_NO_CALLS_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


def launch(playwright: Playwright) -> Browser:
    on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return playwright.chromium.launch(executable_path=next(on_path, None), args=_NO_CALLS_HOME)
