"""The pages' addresses, and the three hooks for browser tests."""

from io import BytesIO

import pytest
from PIL import Image

from tests.release.client import address_of, table_of
from tests.release.known import FORKED_ROW, PYSOL_DEALS, RULE_SETS, WINNABLE_ROW, WINNING_LINE
from tests.servers import run_command

ADDRESSES = [
    *("/", "/daily", "/leaderboard", "/endgames", "/lesson", "/choose", "/faq", "/about", "/me"),
    *("/daily/puzzle", "/clubs", "/learn", "/practice", "/recover", "/welcome", "/offline"),
    *(
        address.format(rules)
        for address in (
            "/play/{}",
            "/play/{}/617",
            "/leaderboard/{}",
            "/leaderboard/{}/617",
            "/how-to-play/{}",
        )
        for rules in RULE_SETS
    ),
    *(
        address.format(rules)
        for address in (
            "/daily/{}",
            "/daily/{}/2026-01-01",
            "/leaderboard/{}/daily/2026-01-01",
            "/daily/{}/2026-01-01/results",
            "/league/{}",
            "/league/{}?week=2026-01-07",
        )
        for rules in ("accordion", "five-piles")
    ),
    "/play/accordion/custom?cards=9H+5H+5D",
    "/leaderboard?period=week&aid=none",
    "/leaderboard/accordion?period=today&aid=solver",
    "/leaderboard/accordion/617?period=all&aid=undo",
]


def test_every_address_opens_and_stores_no_player_or_game(client, new_client, site_url):
    player = new_client()
    player.rename("Wren")
    before = run_command(site_url, "players", "list", "--limit", "1000").stdout
    for address in ADDRESSES:
        client.open(address)
        player.open(address)
    assert not client.cookies
    assert "Wren" in before and run_command(site_url, "players", "list", "--limit", "1000").stdout == before


@pytest.mark.parametrize(
    "address",
    [
        "/nothing",
        "/play/klondike/1",
        "/how-to-play/klondike",
        "/replay/0123456789abcdef",
        "/challenge/0123456789abcdef",
        "/clubs/0123456789abcdef",
        "/league/accordion-wild",
        "/daily/accordion-wild",
        "/daily/accordion/2025-12-31",
        "/daily/accordion/2999-01-01",
    ],
)
def test_no_such_page(client, address):
    assert client.get(address, follow_redirects=True).status_code == 404


def test_health(client):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_deal_shows_its_players_attempt_and_move_0_to_others(client, new_client, rules):
    start = game = client.start(rules, deal="11")
    for _ in range(3):
        game = client.play(game, game["legal_moves"][0])
    page = client.open(address_of(game))
    assert page.table == table_of(game)
    assert new_client().open(address_of(game)).table == table_of(start)
    if "deal" in game["legal_moves"]:
        assert page.values("data-move").count("deal") == 1


def test_only_free_cards_are_marked_and_the_stock_is(client):
    game = client.play(client.start("five-piles", deal="1"), "2D-JD", "deal")
    page = client.open(address_of(game))
    assert page.table == {"score": 50, "status": "playing", "free": ["5H", "7C", "7H", "KC", "KD"]}
    assert page.values("data-move").count("deal") == 1


def test_the_reserve_is_free(client):
    game = client.start("five-piles", deal="1")
    while not game["reserve"]:
        game = client.play(game, "deal")
    assert client.open(address_of(game)).table == table_of(game)


@pytest.mark.parametrize(
    ("cards", "moves", "status"),
    [
        (WINNABLE_ROW, WINNING_LINE[:1], "playing"),
        (WINNABLE_ROW, WINNING_LINE, "won"),
        (FORKED_ROW, ["2D-2H"], "stuck"),
    ],
)
def test_typed_cards_have_an_address(client, new_client, cards, moves, status):
    start = client.start(cards=cards)
    game = client.play(start, *moves)
    assert client.open(address_of(game, cards)).table == table_of(game) | {"status": status}
    assert new_client().open(address_of(game, cards.lower())).table == table_of(start)


@pytest.mark.parametrize("typed", ["00617", "ms617", "%23617"])
def test_a_number_in_an_address_may_be_typed_in_many_ways(client, typed):
    page = client.open(f"/play/accordion/{typed}")
    assert page.values("data-card") == PYSOL_DEALS[617].split()


def test_a_game_leads_to_the_unfinished_attempt_or_a_new_deal(client):
    assert client.open("/play/five-piles").table["score"] == 52
    game = client.play(client.start("five-piles", deal="1"), "2D-JD")
    assert client.open("/play/five-piles").table == table_of(game)
    [link] = [href for href in client.open("/").values("href") if href.endswith(("/1", game["id"]))]
    assert client.open(link).table == table_of(game)
    client.play_out(game)
    assert client.open("/play/five-piles").table["score"] == 52


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_a_daily_page_shows_the_days_deal(client, rules):
    def table(daily):
        return table_of(client.start(rules, deal=daily["deal"]))

    assert client.open(f"/daily/{rules}/2026-01-02").table == table(
        client.read(f"/daily/{rules}", date="2026-01-02")
    )
    before, page, after = (
        client.read(f"/daily/{rules}"),
        client.open(f"/daily/{rules}"),
        client.read(f"/daily/{rules}"),
    )
    assert page.table in (table(before), table(after))


def test_a_finish_is_on_its_boards_page_and_has_a_replay(client, new_client):
    client.rename("<b>Heron</b>")
    game = client.play_out(client.step(client.play(client.start("five-piles", deal="77"), "deal"), "undo"))
    stranger = new_client()
    board = stranger.open("/leaderboard/five-piles/77")
    assert board.finishes == [game["finish"]] and "<b>Heron</b>" in board.text
    assert stranger.open("/leaderboard/five-piles/77?aid=none").finishes == []
    assert client.open(f"/replay/{game['finish']}").table
    assert "<b>Heron</b>" in stranger.open(f"/replay/{game['finish']}").text
    assert not stranger.cookies


def test_the_days_puzzle_is_a_row_of_ten(client):
    table = client.open("/daily/puzzle").table
    assert (table["score"], len(table["free"])) == (10, 10)


def test_a_challenge_is_its_deal_at_move_0_with_who_played_it(named, new_client):
    heron, stranger = named("<b>Heron</b>"), new_client()
    start = heron.start("five-piles", deal="78")
    game = heron.play_out(start)
    page = stranger.open(f"/challenge/{game['finish']}")
    assert page.table == table_of(start) and "<b>Heron</b>" in page.text and str(game["score"]) in page.text
    assert not stranger.cookies


def test_links_have_a_preview(client):
    finish = client.play_out(client.start("five-piles", deal="79"))["finish"]
    for address in ("/play/five-piles/79", "/daily/five-piles", f"/replay/{finish}", f"/challenge/{finish}"):
        [preview] = [each for each in client.open(address).elements if each.get("property") == "og:image"]
        picture = Image.open(BytesIO(client.get(preview["content"], follow_redirects=True).content))
        assert (picture.format, picture.size) == ("PNG", (1200, 630))
