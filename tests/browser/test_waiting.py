import re
from pathlib import Path

import pytest

from tests.browser import waiting

PAUSE = re.compile(r"wait_for_timeout|networkidle|sleep\(|setTimeout")
# One polls, one is a slow link, and this one names the pauses.
MAY_PAUSE = {"waiting.py", "bad_link.py", "test_waiting.py"}


def test_no_browser_test_waits_for_a_time():
    files = [path for path in Path(__file__).parent.rglob("*.py") if path.name not in MAY_PAUSE]
    if found := [f"{path.name}: {pause}" for path in files for pause in PAUSE.findall(path.read_text())]:
        pytest.fail(f"Wait for a state instead, as waiting.py does: {found}")


def test_a_state_that_never_comes_fails_with_what_was_found(monkeypatch):
    waiting.eventually(iter([1, 2, 3]).__next__, 3)
    monkeypatch.setattr(waiting, "PATIENCE_SECONDS", 0)
    with pytest.raises(AssertionError, match="Expected 3, but it is still 2"):
        waiting.eventually(lambda: 2, 3)
