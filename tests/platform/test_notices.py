"""Success is reported once, and only for what happened."""

import pytest

from tests.site.test_my_data import link_in, recovery, use
from tests.visitor import words_of


def test_a_notice_is_shown_once(visitor):
    page = visitor.post("/me/name", data={"name": "Wren"}, follow_redirects=True)
    assert "Your name is saved" in words_of(page)
    assert "Your name is saved" not in words_of(visitor.get(page.url))


@pytest.mark.parametrize(
    "address",
    [f"/me?done={word}" for word in ("delete", "rename", "transfer", "deleted", "山%0A")]
    + [f"/me/recovery?done={word}" for word in ("renew", "revoke", "sign-out")],
)
def test_no_address_claims_that_something_was_done(visitor, friend, address):
    visitor.start()
    recovery(visitor)
    for browser in (visitor, friend):
        assert 'class="done' not in browser.open(address).raise_for_status().text


def test_only_renewing_says_that_an_invitation_is_new(visitor):
    club = visitor.post("/api/v1/clubs", json={"name": "Waders"}).json()
    page = visitor.post(f"/clubs/{club['id']}/invitation", follow_redirects=True)
    assert "This invitation is new" in page.text and club["invite"] not in page.text
    assert "This invitation is new" not in visitor.get(f"{page.url}#renewed").text


def test_a_device_that_was_signed_out_is_told_that_it_deleted_nothing(visitor, friend):
    game = visitor.start()
    use(friend, link_in(recovery(visitor)))
    recovery(visitor, "sign-out")
    page = friend.post("/me/delete", follow_redirects=True)
    assert "nothing was changed" in page.text and "has been deleted" not in page.text
    assert visitor.state(game) == game
    assert "has been deleted" in visitor.post("/me/delete", follow_redirects=True).text


def test_with_no_other_devices_none_is_said_to_be_signed_out(visitor):
    visitor.start()
    saved = link_in(recovery(visitor))
    page = recovery(visitor, "sign-out")
    assert link_in(page) == saved and "no older one works" not in page.text
