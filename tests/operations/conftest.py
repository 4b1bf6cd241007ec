import pytest

from tests.operations.visitor import Visitor


@pytest.fixture
def visitor():
    with Visitor() as visitor:
        yield visitor
