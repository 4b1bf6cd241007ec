"""The cookie, the X-Forwarded headers, and the rates that are counted by address."""

from http.cookies import SimpleCookie
from itertools import count, islice, permutations

import pytest

from tests.release.client import COOKIE, Client, refusal
from tests.release.known import LOST_ROW, SLOW_TO_PROVE_LOST
from tests.servers import running_server

RATE_LIMITED = (429, "rate_limited")
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.example"}

# Only ever named in a header: 192.0.2.0/24 is set aside for examples.
_addresses = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It trusts these tests as its proxy, and allows a hundredth of each rate and of a search's time."""
    settings = {
        "IDLE_YEAR_TRUSTED_PROXIES": "10.0.0.0/8,127.0.0.1",
        "IDLE_YEAR_RATE_LIMIT": "0.01",
        "IDLE_YEAR_SEARCH_SECONDS": "0.05",
        "IDLE_YEAR_SEARCH_THREADS": "2",
    }
    with running_server(f"sqlite:///{tmp_path_factory.mktemp('site')}/site.db", **settings) as server:
        yield server


@pytest.fixture(scope="module")
def plain_server(tmp_path_factory):
    """It trusts no proxy."""
    url = f"sqlite:///{tmp_path_factory.mktemp('site')}/site.db"
    with running_server(url, IDLE_YEAR_TRUSTED_PROXIES="") as server:
        yield server


@pytest.fixture
def client(new_client):
    return new_client(headers=from_elsewhere())


def from_elsewhere():
    return {"X-Forwarded-For": next(_addresses)}


def cookie_of(response):
    return SimpleCookie(response.headers["Set-Cookie"])[COOKIE]


def test_the_first_write_is_given_the_cookie(client):
    cookie = cookie_of(client.offer_game())
    assert (cookie["path"], cookie["max-age"], cookie["samesite"].lower()) == ("/", str(400 * 86400), "lax")
    assert cookie["httponly"] and not cookie["secure"] and not cookie["domain"]


def test_a_new_game_renews_the_cookie(client):
    assert cookie_of(client.offer_name("Wren")).value == cookie_of(client.offer_game()).value


def test_an_unknown_cookie_is_replaced(new_client):
    client = new_client(cookie="forgotten", headers=from_elsewhere())
    client.open("/me")
    assert cookie_of(client.offer_game()).value != "forgotten"


def test_a_trusted_proxy_names_the_scheme_and_the_host(client):
    client.headers.update(FORWARDED)
    assert "https://cards.example/" in client.get("/play/accordion/1").text
    client.headers["Origin"] = "https://cards.example"
    assert cookie_of(client.offer_game())["secure"]


@pytest.mark.thorough
def test_a_proxy_that_is_not_trusted_is_not_believed(plain_server):
    with Client(plain_server, headers=FORWARDED) as client:
        assert "cards.example" not in client.get("/play/accordion/1").text
        client.headers["Origin"] = "https://cards.example"
        assert refusal(client.offer_game()) == (403, "cross_site")


@pytest.mark.thorough
def test_then_300_players_an_hour_share_the_real_address(plain_server):
    with Client(plain_server, headers=FORWARDED) as client:
        for number in range(300):
            client.headers["X-Forwarded-For"] = f"2001:db8:{number}::1"
            assert not cookie_of(client.offer_name("Wren"))["secure"]
            client.cookies.clear()
        assert refusal(client.offer_name("Wren")) == RATE_LIMITED


@pytest.mark.parametrize(
    ("address", "neighbour", "other"),
    [
        ("198.51.100.1", "198.51.100.1", "198.51.100.2"),
        ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"),
    ],
)
def test_new_players_are_counted_for_each_address_or_64(new_client, address, neighbour, other):
    def join(address):
        return new_client(headers={"X-Forwarded-For": address}).offer_name("Wren")

    assert [join(address).status_code for _ in range(3)] == [200] * 3
    assert refusal(join(neighbour)) == RATE_LIMITED
    assert join(other).status_code == 200


def test_new_games_have_a_rate_and_moves_have_none(client):
    games = [client.start("five-piles", deal=str(number)) for number in range(1, 7)]
    assert refusal(client.offer_game()) == RATE_LIMITED
    assert all(client.play_out(game)["finish"] for game in games)


def test_searches_have_a_rate(client):
    games = []
    for row in islice(permutations(["AS", "2S", "3S", "4S", "5S"], 3), 26):
        client.headers.update(from_elsewhere())
        games.append(client.start(cards=" ".join(row)))
        if len(games) <= 24:  # The first help with some cards stores a row, which has a rate of its own.
            client.ask(games[-1], "hint")
    client.ask(games.pop(), "chances")  # Whatever a first search costs is charged to another address.
    client.headers.update(from_elsewhere())
    for game in games[:24]:
        client.ask(game, "chances")
    assert refusal(client.offer_question(games[24], "chances")) == RATE_LIMITED
    assert client.look(games[24])["aid"] == "none"


def test_time_spent_searching_has_a_rate(client):
    slow, quick = client.start(cards=SLOW_TO_PROVE_LOST), client.start(cards=LOST_ROW)
    answers = (client.offer_question(slow, "chances") for _ in range(23))  # Fewer than the rate of searches.
    assert any(answer.status_code == 429 for answer in answers)
    assert refusal(client.offer_question(quick, "chances")) == RATE_LIMITED


def test_a_search_that_runs_out_of_time_says_so(client):
    game, answers = client.start(cards=SLOW_TO_PROVE_LOST.translate(str.maketrans("CD", "DC"))), {}
    for question in ("hint", "chances", "review"):
        client.headers.update(from_elsewhere())
        answers[question] = client.ask(game, question)
    assert answers["hint"]["verdict"] == answers["chances"]["verdict"] == "unknown"
    assert answers["hint"]["move"] in game["legal_moves"] and answers["review"]["proved"] is False
