"""Help asks first only where the player could not know its cost."""

import re

import pytest

from tests.games import careless_game
from tests.records import keep_a_mistake
from tests.visitor import free_cards, words_of

pytestmark = pytest.mark.sqlite_only

LOST = careless_game("accordion", 321157147)
TABLE = "/play/accordion/321157147"
FROM_OUR_PAGE = {"Referer": "http://idle.test/me"}


def question_in(answer):
    found = re.search(r'id="consent-text">(.*?)</p>', answer.text, re.S)
    if found:
        assert len(found[1].split()) <= 20 and found[1].count(".") == 1
    return found and found[1]


@pytest.fixture
def finished(visitor):
    return visitor.finish(LOST)


@pytest.fixture
def at_stake(visitor, finished):
    state = visitor.start("accordion-long-reach", deal="321157147")
    return visitor.play(state, state["legal_moves"][0])


def practice(visitor, friend, finished):
    with visitor.site.database.writing() as records:  # A review would have marked the cards already.
        keep_a_mistake(records, finished["id"], LOST)
    return visitor.post("/practice").headers["location"]


def review(visitor, friend, finished):
    return f"/review/{finished['id']}"


def replay(visitor, friend, finished):
    return f"/replay/{friend.finish(LOST)['finish']}"


def analysis(visitor, friend, finished):
    return "/analysis/accordion/321157147"


def comparison(visitor, friend, finished):
    challenge = f"/challenge/{finished['finish']}"
    friend.post(challenge)
    return f"{challenge}/against/{friend.finish(LOST)['finish']}?moves=yes"


PAGES = [practice, review, replay, analysis, comparison]


@pytest.mark.parametrize("way", PAGES)
def test_a_page_that_would_mark_another_game_asks_first(visitor, friend, finished, at_stake, way):
    asked = visitor.get(way(visitor, friend, finished), headers=FROM_OUR_PAGE)
    assert "Long-Reach Accordion" in question_in(asked) and not free_cards(asked)
    assert visitor.state(at_stake)["aid"] == "undo"

    answer = visitor.agree(asked)
    assert (answer.status_code, answer.url, question_in(answer)) == (200, asked.url, None)
    assert visitor.state(at_stake)["aid"] == "solver"


@pytest.mark.parametrize("way", PAGES)
def test_a_link_asks_only_if_it_comes_from_outside(visitor, friend, finished, way):
    address = way(visitor, friend, finished)
    for source in ("", "https://chat.test/", f"http://idle.test{address}"):
        assert question_in(visitor.get(address, headers={"Referer": source}))
    assert visitor.state(finished)["aid"] == "none"

    assert not question_in(visitor.get(address, headers=FROM_OUR_PAGE).raise_for_status())
    assert visitor.start(deal="321157147")["aid"] == "solver"
    assert visitor.board(aid="none")[0]["aid"] == "none"


@pytest.mark.parametrize("button", ["hint", "peek", "chances"])
def test_help_at_the_games_own_table_asks_nothing_and_shows_the_mark(visitor, button):
    table = visitor.press(visitor.get(TABLE), move=LOST.moves[0])
    assert "with hints" not in words_of(table)
    helped = visitor.press(table, do=button)
    assert not question_in(helped) and "with hints" in words_of(helped)


def test_a_stranger_is_not_asked_either(visitor):
    assert "with hints" in words_of(visitor.press(visitor.get(TABLE), do="hint"))


@pytest.mark.parametrize("table", [TABLE, "/play/accordion-wild/321157147"])
@pytest.mark.parametrize("button", ["review", "chances"])
def test_a_table_asks_about_another_game_of_its_cards(visitor, at_stake, table, button):
    table = visitor.get(table)
    assert "Long-Reach Accordion" in question_in(visitor.press(table, do=button))
    assert visitor.state(at_stake)["aid"] == "undo"

    visitor.press(table, do=button, agreed="yes")
    assert visitor.state(at_stake)["aid"] == "solver"


def test_help_asks_before_it_costs_the_days_league_score(visitor):
    table = visitor.open("/daily/accordion")
    assert "no league score" in question_in(visitor.press(table, do="hint"))
    assert not question_in(visitor.press(visitor.press(table, do="hint", agreed="yes"), do="hint"))


def test_to_ask_through_the_api_is_to_agree(visitor, finished, at_stake):
    visitor.coach(finished, "chances")
    assert visitor.state(at_stake)["aid"] == "solver"


@pytest.mark.parametrize("then", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere.test"])
def test_a_yes_leads_to_no_other_site(visitor, then):
    assert visitor.post("/agree/help/accordion/321157147", data={"then": then}).status_code == 422


def test_a_game_that_was_given_up_is_marked_when_it_is_asked_about(visitor, finished):
    visitor.start(deal="321157147")
    visitor.coach(finished, "review")
    assert visitor.state(finished)["aid"] == "solver"
