import logging
import re

import pytest

from app.platform.database import batches
from app.play.running_site import Chore
from app.site.account import chores
from tests.games import careless_game
from tests.servers import wait_until
from tests.visitor import stored, words_of


def link_in(response):
    found = re.search(r'value="(http://idle.test/\w+#[\w-]+)"', response.text)
    return found and found[1]


def transfer_link(visitor):
    return link_in(visitor.post("/me/transfer", follow_redirects=True))


def recovery(visitor, do="make"):
    address = "/me/sign-out/others" if do == "sign-out" else "/me/recovery"
    return visitor.post(address, data={"do": do}, follow_redirects=True)


def yes_to(visitor, link):
    """What the question's form sends."""
    asked = visitor.post("/transfer", data={"link": link}).raise_for_status()
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', asked.text)) | {"agreed": "yes"}


def use(visitor, link, **fields):
    return visitor.post("/transfer", data={"link": link, "agreed": "yes"} | fields).status_code


def test_a_second_tap_succeeds_though_the_first_answer_never_came(visitor, friend):
    game = visitor.start()
    form = yes_to(friend, transfer_link(visitor))
    friend.post("/transfer", data=form)
    friend.cookies.clear()
    assert friend.post("/transfer", data=form).status_code == 303
    assert friend.state(game) == game


def test_going_back_to_a_used_link_says_that_all_is_well(visitor, friend, new_visitor):
    visitor.start()
    link = transfer_link(visitor)
    use(friend, link)
    assert "already plays as" in words_of(friend.post("/transfer", data={"link": link}))
    assert new_visitor().post("/transfer", data={"link": link}).status_code == 404


def test_reloading_a_links_page_shows_the_same_link_until_it_is_used(visitor, friend, clock):
    visitor.start()
    link = transfer_link(visitor)
    clock.advance(minutes=4)
    again = visitor.get("/me/transfer")
    assert link_in(again) == link and "within 6 minutes" in words_of(again)
    use(friend, link)
    assert "Make a new link" in words_of(visitor.get("/me/transfer"))


@pytest.mark.parametrize(("choice", "kept"), [("there", "Ada"), ("here", "Bea")])
def test_of_two_chosen_names_the_player_picks_one(visitor, friend, choice, kept):
    for device, name in [(visitor, "Ada"), (friend, "Bea")]:
        device.put("/api/v1/me", json={"name": name})
    link = transfer_link(visitor)
    assert "The name to keep" in words_of(friend.post("/transfer", data={"link": link}))
    use(friend, link, name=choice)
    assert visitor.get("/me/export").json()["name"] == kept


def test_either_game_of_one_deal_can_be_resumed(visitor, friend, new_visitor, clock):
    longer = visitor.play(visitor.start("five-piles", deal="1"), "deal", "deal")
    clock.advance(minutes=1)
    shorter = friend.play(friend.start("five-piles", deal="1"), "deal")
    use(friend, transfer_link(visitor))
    for game in (longer, shorter):
        clock.advance(minutes=1)
        assert f'name="game" value="{game["id"]}"' in friend.open(f"/resume/{game['id']}").text
    assert new_visitor().get(f"/resume/{longer['id']}").status_code == 404


def test_a_long_merge_refuses_moves_until_the_caretaker_has_finished_it(site, visitor, friend, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 1)
    monkeypatch.setattr(chores, "_REQUEST_SECONDS", -1)
    games = [device.start("five-piles") for device in (visitor, friend) for _ in range(2)]
    form = yes_to(friend, transfer_link(visitor))
    assert [friend.post("/transfer", data=form).status_code for _ in range(2)] == [303, 303]
    for refused in (
        friend.step(games[2], move="deal"),
        friend.post("/table/move", data={"rules": "five-piles", "deal": "1", "move": "deal"}),
    ):
        assert refused.status_code == 503 and "being brought together" in refused.text
    site.start_chores([Chore(lambda site, should_stop: chores.finish_all(site.database, should_stop))])
    wait_until(lambda: not chores.unfinished(site.database))
    assert [friend.play(game, "deal")["revision"] for game in games] == [1] * 4
    assert stored(site) == [1, 4]


def test_a_recovery_link_brings_a_player_back_and_is_in_no_log(visitor, caplog):
    caplog.set_level(logging.DEBUG)
    game = visitor.finish(careless_game("accordion", 6))
    link = link_in(recovery(visitor))
    for pasted in (link, f" <{link[:40]}\n{link[40:]}>.", link.replace("#", "%23")):
        visitor.cookies.clear()
        visitor.post("/transfer", data=yes_to(visitor, pasted))
        assert visitor.state(game) == game
    assert link.partition("#")[2] not in caplog.text


def test_a_recovery_link_is_kept_until_it_is_renewed_or_revoked(visitor, new_visitor):
    visitor.start()
    first = link_in(recovery(visitor))
    assert link_in(recovery(visitor)) == link_in(visitor.get("/me/recovery")) == first
    second = link_in(recovery(visitor, "renew"))
    assert [use(new_visitor(), link) for link in (first, second)] == [404, 303]
    assert "no longer works" in words_of(recovery(visitor, "revoke"))
    assert use(new_visitor(), second) == 404


def test_a_lost_device_is_signed_out_with_every_link_that_it_knows(visitor, friend):
    game = visitor.start()
    saved = link_in(recovery(visitor))
    use(friend, saved)
    assert "Only the browser that made it" in words_of(friend.get("/me/recovery"))
    waiting = transfer_link(visitor)
    fresh = link_in(recovery(friend, "sign-out"))
    assert link_in(recovery(friend, "sign-out")) == fresh
    assert visitor.get(f"/api/v1/games/{game['id']}").status_code == 404
    assert friend.state(game) == game
    assert [use(visitor, link) for link in (saved, waiting, fresh)] == [404, 404, 303]


def test_a_stranger_is_offered_recovery_and_becomes_no_player(site, visitor):
    for address in ("/me", "/me/recovery", "/me/transfer"):
        assert 'href="/recover"' in visitor.open(address).text
    assert visitor.get("/recover").status_code == 200
    assert (recovery(visitor).status_code, use(visitor, "#"), stored(site)) == (409, 404, [0, 0])
