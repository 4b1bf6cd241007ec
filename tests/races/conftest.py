import pytest

from app.engine.game import Deal
from app.play import strict

NUMBER = 73_519_846_205_731_946_028


@pytest.fixture
def named(new_visitor):
    def named(*names):
        visitors = [new_visitor() for _ in names]
        for visitor, name in zip(visitors, names, strict=True):
            visitor.put("/api/v1/me", json={"name": name}).raise_for_status()
        return visitors

    return named


@pytest.fixture
def number(monkeypatch):
    """The deal of the test's race."""
    monkeypatch.setattr(strict, "draw", lambda rules: Deal.numbered(rules, NUMBER))
    return str(NUMBER)
