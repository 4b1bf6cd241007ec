import re

import pytest

from app.engine.purpose import FREE
from app.features.boards.actions import BOARD_ROWS
from app.games.rule_sets import RULE_SETS
from app.play import steps
from app.play import store as game_store
from app.play.players import store as players
from tests.games import best_game, careless_game
from tests.visitor import stored, words_of
from tests.waiting import waited_for

PAGES = [
    *["/", "/faq", "/about", "/me", "/me/delete", "/me/export", "/choose", "/daily", "/endgames", "/lesson"],
    *["/leaderboard", "/transfer", "/healthz", "/robots.txt", "/favicon.ico", "/how-to-play"],
    *["/daily/accordion", "/daily/five-piles/2026-01-01", "/endgames/1", "/play/accordion/custom"],
    "/leaderboard/accordion/daily/2026-01-01",
    *(f"/{kind}/{rules}" for kind in ("play", "how-to-play", "leaderboard") for rules in RULE_SETS),
]


def test_opening_pages_stores_nothing_and_asks_nothing_of_other_hosts(site, visitor):
    for address in PAGES:
        page = visitor.open(address)
        assert page.status_code == 200, address
        assert not re.search(r"""(src|href|action)=["']?(https?:)?//(?!idle.test/)""", page.text), address
        assert not re.search(r"<style|\sstyle=|<script(?![^>]* src=)|\son\w+=", page.text), address
    assert stored(site) == [0, 0]
    assert not visitor.cookies


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/nowhere", 404, "nothing at this address"),
        ("/play/klondike", 404, "no game called “klondike”"),
        ("/play/klondike/1", 404, "no game called “klondike”"),
        ("/play/accordion/0", 422, "run from 1"),
        ("/play/accordion/ms32000", 422, "different deal"),
        ("/play/five-piles/custom?cards=AS", 422, "needs all 52"),
        ("/leaderboard/accordion/x", 422, "not a deal number"),
        ("/daily/accordion/2026-03-13", 404, "not out yet"),
        ("/daily/accordion/2025-12-31", 404, "began on 2026-01-01"),
        ("/daily/accordion/2026-02-30", 422, "not a date"),
        ("/daily/accordion-wild", 404, "no daily deal"),
        ("/daily?month=soon", 422, "not a month"),
        ("/endgames/11", 404, "run from 1 to 10"),
        ("/replay/%00", 404, "no such replay"),
        ("/review/abc", 404, "no such game"),
    ],
)
def test_a_bad_address_gets_a_page_that_names_the_cause(visitor, address, status, cause):
    page = visitor.get(address)
    assert (page.status_code, page.headers["content-type"]) == (status, "text/html; charset=utf-8")
    assert cause in words_of(page)


@pytest.mark.sqlite_only
def test_head_is_answered(visitor):
    assert visitor.head("/play/accordion/1").status_code == 200


def test_an_empty_board_invites_a_game(visitor):
    assert 'href="/play/accordion/3">Play' in visitor.get("/leaderboard/accordion/3").text


def test_the_players_own_row_is_shown_however_far_down(site, visitor, clock):
    game = careless_game("accordion", 1)
    with site.database.writing() as records:
        for _ in range(BOARD_ROWS + 1):
            rival, _ = players.create(records, clock.now)
            saved = game_store.begin(records, rival, game.deal, FREE, clock.now)
            saved = steps.take(records, rival, saved, 0, lambda g: g.play(game.moves[0]), clock.now)
            clock.advance(minutes=1)
            steps.take(records, rival, saved, 1, lambda _: game, clock.now)
    state = visitor.play(visitor.start(deal="1"), game.moves[0])
    clock.advance(minutes=2)
    visitor.hurry(state, *game.moves[1:])

    page = visitor.get("/leaderboard/accordion/1").text
    assert re.findall(r'<tr class="own"[^>]*>\s*<td>(\d+)', page) == [str(BOARD_ROWS + 2)]
    assert page.count("/replay/") == BOARD_ROWS + 1


def test_my_page_agrees_with_the_board(visitor):
    visitor.finish(best_game("accordion", 1))
    visitor.finish(careless_game("accordion", 2))
    visitor.play(visitor.start(deal="3"), careless_game("accordion", 3).moves[0])

    words = words_of(visitor.get("/me"))
    assert "Games 3 Wins 1 Unaided wins 1 Fewest piles 1" in words
    assert (words.count("Resume"), words.count("Replay")) == (1, 2)
    assert visitor.board()[0]["score"] == 1


@pytest.mark.sqlite_only
def test_static_files_are_kept_for_good_under_their_version(visitor):
    address = re.search(r'href="(/static/\w+/built/site.css)"', visitor.get("/").text)[1]

    assert "immutable" in visitor.get(address).headers["cache-control"]
    assert visitor.get("/static/older/site/base.css").headers["cache-control"] == "no-cache"
    assert visitor.get("/static/older/%2e%2e/pyproject.toml").status_code == 404


@pytest.mark.sqlite_only
def test_the_navigation_has_six_doors(visitor):
    doors = re.search('(?s)aria-label="Main">(.*?)</nav>', visitor.get("/").text)[1]
    assert re.findall(r">(\w[\w ]*)</a>", doors) == [
        "Play",
        "Daily",
        "Learn",
        "Friends",
        "Leaderboard",
        "My page",
    ]


@pytest.mark.sqlite_only
def test_the_faq_has_at_most_750_words(visitor):
    answers = (
        words_of(visitor.get("/faq")).rpartition("Questions and answers")[2].rpartition("How to play")[0]
    )
    assert 300 < len(answers.split()) <= 750


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
@pytest.mark.sqlite_only
def test_a_newcomers_pages_have_none_of_an_analysts_words(visitor, rules):
    state = visitor.finish(careless_game(rules, 2))
    visitor.coach(state, "review")
    addresses = ["/", "/faq", "/puzzles", "/me", "/daily", "/choose", f"/how-to-play/{rules}"]
    for address in (*addresses, f"/play/{rules}/1", f"/play/{rules}/2", f"/review/{state['id']}"):
        words = words_of(waited_for(visitor, address).raise_for_status())
        assert not re.findall(r"(?i)\b(?:sweepers?|leaps?|stranded|par|solver|rungs?)\b", words), address
