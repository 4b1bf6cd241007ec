import re

import pytest

from tests.visitor import stored


def on_a_page(visitor):
    root = re.search(r"<html[^>]*>", visitor.get("/faq").text)[0]
    return {name: state == "on" for name, state in re.findall(r' data-([a-z-]+)="(on|off)"', root)}


def test_options_live_with_their_player(visitor, friend):
    visitor.start()
    friend.start()
    visitor.post("/options", json={"clock": False, "sound": True})
    assert visitor.post("/options", json={"clock": True}).json() == {"clock": True, "sound": True}
    assert (on_a_page(visitor), on_a_page(friend)) == ({"clock": True, "sound": True}, {})


def test_a_strangers_options_store_nothing(site, visitor):
    assert visitor.post("/options", json={"clock": False}).json() is None
    assert stored(site) == [0, 0]


@pytest.mark.parametrize(
    "body",
    [{"clock": "no"}, {"a\0": True}, {"x" * 25: True}, [], {a + b: True for a in "abcdef" for b in "abcdef"}],
)
def test_what_is_no_option_is_refused(visitor, body):
    visitor.start()
    assert visitor.post("/options", json=body).status_code == 422
    assert on_a_page(visitor) == {}
