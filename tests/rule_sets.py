"""The rule sets that tests of every game run on: those that ship, and The Wish, which does not."""

import pytest

from app.games.rule_sets import RULE_SETS
from app.platform.web.words import LOADER
from tests.wish.rules import THE_WISH

EVERY_RULE_SET = RULE_SETS | {THE_WISH.name: THE_WISH}


@pytest.fixture(params=EVERY_RULE_SET)
def rule_set(request, monkeypatch):
    """Each in turn. For its turn The Wish is in the list of games, as if it shipped."""
    rules = EVERY_RULE_SET[request.param]
    if rules is THE_WISH:
        monkeypatch.setitem(RULE_SETS, rules.name, rules)
        monkeypatch.setattr(
            LOADER, "searchpath", [*LOADER.searchpath, str(rules.family.folder / "templates")]
        )
    return rules
