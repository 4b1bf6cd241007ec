"""A page acts only for the player whom it was drawn for."""

import re

import httpx
import pytest

from app.platform.database.connection import Outage
from tests.play.test_spare_tokens import form_on, name_of, named, sign_out, switch
from tests.site.test_my_data import transfer_link, use
from tests.visitor import words_of

pytestmark = pytest.mark.sqlite_only


def stamp_of(browser):
    return re.search(r'data-stamp="(\w+)"', browser.get("/faq").text)[1]


def requests_of_a_page(browser, stamp):
    query = {"as": stamp}
    return [
        browser.post("/me/name", data=query | {"name": "Mallory"}),
        browser.put("/api/v1/me", params=query, json={"name": "Mallory"}),
        browser.post(f"/options?as={stamp}", json={"sound": True}),
        browser.post("/table/move", data=query | {"rules": "five-piles", "deal": "1", "move": "deal"}),
        browser.post("/clubs", data=query | {"name": "Waders"}),
        browser.get("/me/export", params=query),
        browser.get("/me/delete", params=query),
        browser.post("/me/delete", data=query),
    ]


def guest_signs_in(host, guest):
    stamp = stamp_of(named(host, "Bea"))
    use(host, transfer_link(guest), agreed="apart")
    return stamp


def guest_signs_in_to_a_strangers_browser(host, guest):
    stamp = stamp_of(host)
    use(host, transfer_link(guest))
    return stamp


def guest_signs_out(host, guest):
    guest_signs_in(host, guest)
    stamp = stamp_of(host)
    sign_out(host)
    return stamp


def guest_is_deleted(host, guest):
    guest_signs_in(host, guest)
    stamp = stamp_of(host)
    host.post("/me/delete", data=form_on(host, "/me/delete"))
    return stamp


def host_switches_back(host, guest):
    guest_signs_in(host, guest)
    stamp = stamp_of(host)
    switch(host, "Bea")
    return stamp


def device_is_signed_out_from_afar(host, guest):
    use(host, transfer_link(guest))
    stamp = stamp_of(host)
    guest.post("/me/sign-out/others")
    return stamp


@pytest.mark.parametrize(
    "change",
    [
        guest_signs_in,
        guest_signs_in_to_a_strangers_browser,
        guest_signs_out,
        guest_is_deleted,
        host_switches_back,
        device_is_signed_out_from_afar,
    ],
)
def test_an_old_page_changes_and_shows_nothing_and_says_why(visitor, friend, change):
    stamp = change(visitor, named(friend, "Ada"))
    before = visitor.get("/me/export").json()
    for answer in requests_of_a_page(visitor, stamp):
        assert answer.status_code == 409, answer.url
        assert "has changed player" in words_of(answer)
    assert visitor.get("/me/export").json() == before


def test_a_strangers_page_goes_on_working_for_the_player_whom_they_become(visitor):
    stamp = stamp_of(visitor)
    visitor.start()
    visitor.post("/me/name", data={"as": stamp, "name": "Ada"})
    assert name_of(visitor) == "Ada"


def test_a_strangers_page_that_was_drawn_in_an_outage_works_afterwards(site, visitor, monkeypatch):
    def fail():
        raise Outage

    with monkeypatch.context() as outage:
        outage.setattr(site.database, "reading", fail)
        stamp = stamp_of(visitor)
    visitor.post("/me/name", data={"as": stamp, "name": "Ada"})
    assert name_of(visitor) == "Ada"


def test_a_page_goes_on_working_after_its_player_is_merged(visitor, friend):
    stamp = stamp_of(named(visitor, "Bea"))
    use(visitor, transfer_link(named(friend, "Ada")))
    visitor.post("/me/name", data={"as": stamp, "name": "Cy"})
    assert name_of(friend) == "Cy"


def test_a_form_that_names_no_player_is_refused(visitor):
    unstamped = httpx.Client.request(named(visitor, "Ada"), "POST", "/me/name", data={"name": "Mallory"})
    assert (unstamped.status_code, name_of(visitor)) == (409, "Ada")
