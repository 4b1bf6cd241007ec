#!/bin/sh
# Finds or installs a Chromium for the browser tests. With none they skip, or fail in CI.
python=$1

on_path() {
    command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome
} >/dev/null

playwright_has_one() {
    "$python" - <<'PYTHON'
from pathlib import Path
from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    found = Path(playwright.chromium.executable_path).exists()
raise SystemExit(not found)
PYTHON
} 2>/dev/null

install_debians() {
    [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null && apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium-headless-shell >/dev/null
}

on_path || playwright_has_one || install_debians || "$python" -m playwright install chromium ||
    echo "*** NO CHROMIUM was found or could be installed, so THE BROWSER TESTS CANNOT RUN. ***" >&2
