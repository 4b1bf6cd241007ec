"""A browser that holds several tokens: after a spell on the wrong database, or with a guest."""

import re
import shutil
from contextlib import ExitStack, closing

import pytest
from anyio.from_thread import start_blocking_portal
from sqlalchemy import Engine, event

from app.platform.settings import Settings
from app.play.players import cookies
from app.play.players.store import new_token
from app.play.running_site import Site
from app.site.application import create_app
from tests.site.test_my_data import link_in, recovery, transfer_link, use, yes_to
from tests.site_fixtures import BlockingTransport
from tests.visitor import Visitor, stored, words_of


@pytest.fixture
def serve(sqlite_url, tmp_path, clock):
    """Puts a database behind one browser. A new one is empty, or a copy `of` another."""
    with start_blocking_portal() as portal, ExitStack() as running:
        transport = BlockingTransport(None, portal, "192.0.2.1")
        browser = Visitor(transport=transport, base_url="http://idle.test")

        def serve(name, of=None):
            running.close()
            if not (file := tmp_path / name).exists():
                shutil.copy(tmp_path / of if of else sqlite_url.removeprefix("sqlite:///"), file)
            site = running.enter_context(closing(Site(Settings(database_url=f"sqlite:///{file}"), clock)))
            transport.inner.app = create_app(site)
            return browser

        yield serve


def name_of(browser):
    return browser.get("/me/export").json()["name"]


def named(browser, name):
    browser.put("/api/v1/me", json={"name": name}).raise_for_status()
    return browser


def form_on(browser, address):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', browser.open(address).text))


def others_in(browser):
    found = re.findall(r'value="(\w+)" aria-label="Switch to ([^"]+)"', browser.get("/me").text)
    return {name: player_id for player_id, name in found}


def switch(browser, name):
    browser.post("/me/switch", data={"player": others_in(browser)[name]})


def sign_out(browser, form=None):
    form = form or form_on(browser, "/me/sign-out")
    return browser.post("/me/sign-out", data=form | {"has_way_back": "yes"}, follow_redirects=True)


@pytest.fixture
def shared(visitor, friend):
    """Ada has opened her own link in Bea's browser."""
    use(named(friend, "Bea"), transfer_link(named(visitor, "Ada")), agreed="apart")
    return friend


@pytest.mark.parametrize("slips", [1, 3])
def test_games_come_back_by_themselves_with_the_right_database(serve, slips):
    game = serve("right").start("five-piles", deal="1")
    for slip in range(slips):
        browser = serve(f"wrong-{slip}")
        browser.press(browser.get("/play/five-piles/1"), move="deal").raise_for_status()
    browser = serve("right")
    assert browser.play(game, "deal")["revision"] == 1
    browser.press(browser.get("/play/five-piles/1"), move="deal")
    browser.start()
    assert browser.state(game)["revision"] == 2
    assert others_in(browser) == {}


def test_each_of_a_database_and_its_older_backup_keeps_its_player(serve):
    serve("live")
    serve("backup", of="live")
    named(serve("live"), "Ada")
    named(serve("backup"), "Bea")
    for database, name in [("live", "Ada"), ("backup", "Bea")] * 2:
        browser = serve(database)
        browser.start()
        assert name_of(browser) == name


def test_deleting_on_the_wrong_database_loses_nothing_on_the_right_one(serve):
    named(serve("right"), "Ada")
    browser = serve("wrong")
    assert browser.post("/me/delete").status_code == 409
    named(browser, "Bea").post("/me/delete")
    assert name_of(serve("right")) == "Ada"


def test_a_token_that_we_did_not_issue_is_never_adopted(site, visitor):
    made_up = {"Cookie": f'{cookies.COOKIE}={new_token()}; {cookies.SPARES}={new_token()}."\\073x.'}
    answer = visitor.post("/api/v1/games", json={"rules": "accordion"}, headers=made_up)
    assert answer.cookies[cookies.COOKIE] not in made_up["Cookie"]
    assert [len(token) for token in answer.cookies[cookies.SPARES].split(".")] == [43, 43]
    assert visitor.get("/me/export", headers=made_up).json()["name"] is None


def test_of_too_many_tokens_the_oldest_and_the_newest_stay():
    tokens = [new_token() for _ in range(100)]
    assert cookies.worth_keeping(tokens) == tokens[:16] + tokens[-16:]
    assert cookies.worth_keeping(tokens[:20]) == tokens[:20]


def test_only_a_browser_with_spares_pays_for_them(visitor, shared):
    def lookups_in_a_move(browser):
        game, statements = browser.start("five-piles"), []

        def note(_connection, _cursor, statement, *_):
            statements.append(statement)

        event.listen(Engine, "before_cursor_execute", note)
        browser.play(game, "deal")
        event.remove(Engine, "before_cursor_execute", note)
        return sum("devices" in statement for statement in statements)

    assert lookups_in_a_move(visitor) == lookups_in_a_move(shared) - 1
    assert list(visitor.cookies) == [cookies.COOKIE]


def test_a_guest_joins_nobody_and_the_host_switches_back(site, visitor, friend):
    hosts, guests = named(friend, "Bea").start(), named(visitor, "Ada").start()
    form = yes_to(friend, transfer_link(visitor)) | {"agreed": "apart"}
    for _ in range(2):
        friend.post("/transfer", data=form)
    assert friend.state(guests) == guests and list(others_in(friend)) == ["Bea"]
    switch(friend, "Bea")
    assert friend.state(hosts) == hosts and list(others_in(friend)) == ["Ada"]
    assert stored(site) == [2, 2]


def test_nobody_is_joined_whom_the_question_did_not_name(site, visitor, friend, new_visitor):
    named(friend, "Bea")
    form = yes_to(friend, link_in(recovery(named(visitor, "Ada"))))
    use(friend, transfer_link(named(new_visitor(), "Cy")), agreed="apart")
    assert friend.post("/transfer", data=form).status_code == 409
    assert (name_of(friend), set(others_in(friend))) == ("Cy", {"Bea"})


def test_a_browser_switches_only_to_a_player_whose_token_it_holds(visitor, shared):
    assert visitor.post("/me/switch", data={"player": others_in(shared)["Bea"]}).status_code == 404


def test_a_guest_who_signs_out_leaves_no_way_in(visitor, friend, new_visitor):
    tap = yes_to(named(friend, "Bea"), transfer_link(named(visitor, "Ada"))) | {"agreed": "apart"}
    friend.post("/transfer", data=tap)
    copy = {"Cookie": f"{cookies.COOKIE}={friend.cookies[cookies.COOKIE]}"}
    assert "signed out of this browser. Your games are kept. This browser now plays as Bea" in words_of(
        sign_out(friend)
    )
    assert cookies.SPARES not in friend.cookies
    assert friend.post("/transfer", data=tap).status_code == 404
    assert new_visitor().get("/me/export", headers=copy).json()["name"] is None
    assert name_of(visitor) == "Ada"


@pytest.mark.parametrize("is_playing", [True, False])
def test_a_guest_signed_out_from_afar_leaves_the_browser_to_its_host(visitor, shared, is_playing):
    if not is_playing:
        switch(shared, "Bea")
    visitor.post("/me/sign-out/others")
    assert (name_of(shared), others_in(shared)) == ("Bea", {})


@pytest.mark.parametrize("address", ["/me/delete", "/me/sign-out", "/me/recovery"])
@pytest.mark.parametrize("is_answered", [True, False])
def test_a_guests_form_sent_again_leaves_the_host_alone(shared, address, is_answered):
    switch(shared, "Bea")
    saved = link_in(recovery(shared))
    switch(shared, "Ada")
    form, before = form_on(shared, address), list(shared.cookies.jar)
    shared.post("/me/delete")
    for cookie in [] if is_answered else before:
        shared.cookies.jar.set_cookie(cookie)
    shared.post(address, data=form | {"has_way_back": "yes", "do": "revoke"})
    assert (name_of(shared), link_in(shared.get("/me/recovery"))) == ("Bea", saved)


def test_signing_out_takes_every_token_of_a_merged_player(visitor, shared):
    switch(shared, "Bea")
    use(shared, transfer_link(visitor))
    assert others_in(shared) == {}
    sign_out(shared)
    assert cookies.COOKIE not in shared.cookies


def test_a_player_with_no_way_back_is_given_one_before_signing_out(visitor):
    game = visitor.start()
    assert "Make my recovery link" in sign_out(visitor).text
    link = link_in(visitor.post("/me/sign-out/link", follow_redirects=True))
    visitor.post("/me/sign-out")  # They have not said that it is saved.
    assert visitor.state(game) == game
    assert "You are signed out" in sign_out(visitor).text and not visitor.cookies
    use(visitor, link)
    assert visitor.state(game) == game


@pytest.mark.parametrize("has_host", [True, False])
def test_a_recovery_link_in_a_borrowed_browser_ends_with_signing_out(visitor, friend, new_visitor, has_host):
    old = link_in(recovery(named(visitor, "Ada")))
    use(named(friend, "Bea") if has_host else friend, old, agreed="apart")
    assert "stays in this browser’s history" in words_of(sign_out(friend))
    assert name_of(friend) == "Ada"

    new = link_in(friend.post("/me/sign-out/link", follow_redirects=True))
    assert (
        "Play as" in new_visitor().post("/transfer", data={"link": old}).text
    )  # Until the new one is saved.
    assert "You are signed out" in sign_out(friend).text
    assert friend.post("/transfer", data={"link": old}).status_code == 404
    use(later := new_visitor(), new)
    assert name_of(later) == "Ada"


def test_signing_out_spares_a_recovery_link_that_was_not_opened_there(visitor, shared, new_visitor):
    saved = link_in(recovery(visitor))
    assert "You are signed out" in sign_out(shared).text
    use(later := new_visitor(), saved)
    assert name_of(later) == "Ada"
