import pytest

from app.games.rule_sets import RULE_SETS


@pytest.fixture(params=RULE_SETS)
def rules(request):
    return RULE_SETS[request.param]
