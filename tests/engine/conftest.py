import pytest


@pytest.fixture
def rules(rule_set):
    return rule_set
