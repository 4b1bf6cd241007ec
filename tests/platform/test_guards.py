import pytest
from sqlmodel import select

from app.platform.web.guard import LARGEST_BODY, LONGEST_ADDRESS
from app.play.players.rows import DeviceRow
from tests.visitor import stored

pytestmark = pytest.mark.sqlite_only

NEW_GAME = {"rules": "accordion"}
FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "cards.test",
    "X-Forwarded-For": "198.51.100.7",
}


def test_the_cookie_is_guarded_and_stored_only_as_a_hash(site, new_visitor):
    plain, secure = new_visitor(), new_visitor(base_url="https://idle.test")
    cookies = [
        device.post("/api/v1/games", json=NEW_GAME).headers["set-cookie"] for device in (plain, secure)
    ]

    assert all("HttpOnly" in cookie and "SameSite=Lax" in cookie for cookie in cookies)
    assert ["Secure" in cookie for cookie in cookies] == [False, True]
    with site.database.reading() as records:
        assert plain.cookies["idle_year"] not in str(records.core.execute(select(DeviceRow)).all())


def test_a_forged_cookie_is_replaced_rather_than_adopted(visitor):
    response = visitor.post("/api/v1/games", json=NEW_GAME, headers={"Cookie": "idle_year=chosen"})
    assert len(response.cookies["idle_year"]) > 40


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://other.test"},
        {"Origin": "null"},
        {"Origin": "http://["},
    ],
)
def test_cross_site_writes_are_refused(site, visitor, headers):
    assert visitor.post("/api/v1/games", json=NEW_GAME, headers=headers).json()["error"] == "cross_site"
    assert (
        visitor.post(
            "/table/move", data={"rules": "five-piles", "deal": "1", "move": "deal"}, headers=headers
        ).status_code
        == 403
    )
    assert visitor.get("/play/five-piles/1", headers=headers).status_code == 200
    assert stored(site) == [0, 0]


def test_our_own_origin_may_write(visitor):
    assert visitor.post("/api/v1/games", json=NEW_GAME, headers={"Origin": "http://idle.test"}).is_success


def test_every_answer_has_the_headers(site, visitor):
    answers = [
        visitor.get(address) for address in ("/", "/nowhere", "/play/accordion", "/static/x/art/logo.svg")
    ]
    answers.append(visitor.post("/me/delete", headers={"Origin": "http://other.test"}))
    site.clock = None  # Any fault of ours will do.
    answers.append(visitor.get("/"))

    assert [answer.status_code for answer in answers] == [200, 404, 303, 200, 403, 500]
    for answer in answers:
        assert answer.headers["content-security-policy"].startswith("default-src 'self';")
        assert answer.headers["x-content-type-options"] == "nosniff"
    assert answers[0].headers["cache-control"] == "no-store"


@pytest.mark.parametrize("address", ["/api/v1/games", "/table/move"])
@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_body_is_refused(visitor, address, is_chunked):
    body = b"x" * (LARGEST_BODY + 1)
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    response = visitor.post(address, content=iter([body]) if is_chunked else body, headers=headers)
    assert (response.status_code, "limit is 16 KB" in response.text) == (413, True)


@pytest.mark.parametrize("settings", [{"trusted_proxies": "10.0.0.0/8"}])
def test_forwarded_headers_count_only_from_a_named_proxy(new_visitor):
    proxy, impostor = new_visitor("10.1.2.3"), new_visitor("192.0.2.9")

    assert 'content="https://cards.test/faq"' in proxy.get("/faq", headers=FORWARDED).text
    assert 'content="http://idle.test/faq"' in impostor.get("/faq", headers=FORWARDED).text
    written = proxy.post("/api/v1/games", json=NEW_GAME, headers=FORWARDED | {"Origin": "https://cards.test"})
    assert "Secure" in written.headers["set-cookie"]


@pytest.mark.parametrize("settings", [{"rate_limit": 0.01, "trusted_proxies": "10.1.2.3"}])
def test_new_players_are_limited_for_each_subscriber(site, new_visitor):
    def join(address, claimed="2001:db8::1"):
        return new_visitor(address).post("/api/v1/games", json=NEW_GAME, headers={"X-Forwarded-For": claimed})

    assert [join("10.1.2.3", f"2001:db8::{host}").status_code for host in range(4)] == [201, 201, 201, 429]
    assert int(join("10.1.2.3").headers["retry-after"]) > 0
    assert stored(site) == [3, 3]
    assert join("10.1.2.3", "2001:db8:1::1").status_code == 201
    assert join("192.0.2.9").status_code == 201


@pytest.mark.parametrize(("rate", "amount"), [("searches", 2400), ("milliseconds of searching", 30_000)])
def test_searches_are_limited_for_each_address(site, new_visitor, rate, amount):
    greedy, other = new_visitor("192.0.2.1"), new_visitor("192.0.2.2")
    site.rates.charge(rate, "192.0.2.1", amount)

    refused = greedy.post(f"/api/v1/games/{greedy.start()['id']}/hint")
    assert (refused.status_code, "questions for the coach" in refused.json()["message"]) == (429, True)
    assert other.coach(other.start(), "hint")["move"]


def test_a_long_address_is_refused(visitor):
    assert visitor.get("/choose?deal=%23" + "+" * LONGEST_ADDRESS).status_code == 413
    assert visitor.get("/play/accordion/" + "%31" * (LONGEST_ADDRESS // 2)).status_code == 413
    assert visitor.post("/me/transfer", headers={"Host": "x" * 4000}).status_code == 413


@pytest.mark.parametrize("settings", [{"rate_limit": 0.001}])
def test_new_games_are_limited_but_moves_are_not(visitor):
    state = visitor.start("five-piles", deal="1")
    assert visitor.post("/api/v1/games", json=NEW_GAME).json()["error"] == "rate_limited"
    assert visitor.play(state, *["deal"] * 10)["revision"] == 10


@pytest.mark.thorough
def test_a_classroom_behind_one_address_meets_no_limit(new_visitor):
    for pupil in [new_visitor() for _ in range(30)]:
        for rules in ("accordion", "five-piles", "five-piles"):
            assert pupil.coach(pupil.start(rules), "hint")["move"]


def test_a_fault_at_a_button_is_answered_like_any_other(visitor, monkeypatch):
    monkeypatch.setattr("app.play.actions.read_move", lambda _: 1 / 0)
    answer = visitor.press(visitor.get("/play/accordion/1"), move="5S-9S")
    assert (answer.status_code, answer.headers["idle-year"]) == (500, "1")
    assert answer.text == "Something went wrong on our side. Your games are safe."
