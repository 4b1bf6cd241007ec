"""A game under way turns into one with the solver only after a question that names it."""

import pytest

from app.features.learn.lessons import LESSONS
from app.play import addresses
from app.play.store import SavedGame
from tests.games import careless_game
from tests.visitor import free_cards, words_of

pytestmark = pytest.mark.sqlite_only

LOST = careless_game("accordion", 321157147)  # The course's last lesson has these cards too.
TABLE = "/play/accordion/321157147"
LESSON = LESSONS["first-accordion-win"]
NAMED = "game under way with these cards: Long-Reach Accordion, deal 321157147"


@pytest.fixture
def finished(visitor):
    return visitor.finish(LOST)


@pytest.fixture
def at_stake(visitor, finished):
    state = visitor.start("accordion-long-reach", deal="321157147")
    return visitor.play(state, state["legal_moves"][0])


def practice(visitor, friend, finished):
    visitor.get("/practice")
    return visitor.post("/practice", follow_redirects=True)


def review(visitor, friend, finished):
    return visitor.get(f"/review/{finished['id']}")


def replay(visitor, friend, finished):
    return visitor.get(f"/replay/{friend.finish(LOST)['finish']}")


def comparison(visitor, friend, finished):
    challenge = f"/challenge/{finished['finish']}"
    friend.post(challenge)
    return visitor.get(f"{challenge}/against/{friend.finish(LOST)['finish']}")


def lesson(visitor, friend, finished):
    return visitor.post(f"/learn/{LESSON.name}", follow_redirects=True)


def move_in_a_lesson(visitor, friend, finished):
    return visitor.post(
        "/table/move",
        data=addresses.unsaved_fields(SavedGame(LESSON.game.deal, purpose=LESSON.game.purpose))
        | {"move": LOST.moves[0]},
        follow_redirects=True,
    )


@pytest.mark.parametrize("way", [practice, review, replay, comparison, lesson, move_in_a_lesson])
def test_a_page_that_is_help_asks_first(visitor, friend, finished, at_stake, way):
    asked = way(visitor, friend, finished)
    assert (NAMED in words_of(asked), free_cards(asked), asked.request.method) == (True, [], "GET")
    assert visitor.state(at_stake)["aid"] == "undo"

    answer = visitor.agree(asked)
    assert (answer.status_code, answer.url.path) == (200, asked.url.path)
    assert "/agree/" not in answer.text
    assert visitor.state(at_stake)["aid"] == "solver"


@pytest.mark.parametrize("question", ["review", "chances"])
def test_a_finished_games_table_asks_about_the_other_game(visitor, at_stake, question):
    table = visitor.get(TABLE)
    assert NAMED in words_of(visitor.press(table, do=question))
    assert visitor.state(at_stake)["aid"] == "undo"

    visitor.press(table, do=question, agreed="yes")
    assert visitor.state(at_stake)["aid"] == "solver"


@pytest.mark.parametrize("question", ["hint", "peek", "chances", "review"])
def test_a_table_that_is_not_saved_yet_asks(visitor, friend, at_stake, question):
    assert NAMED in words_of(visitor.press(visitor.get("/play/accordion-wild/321157147"), do=question))
    assert visitor.state(at_stake)["aid"] == "undo"
    assert "Use the solver on this deal?" in friend.press(friend.get(TABLE), do=question).text
    assert not friend.cookies


def test_with_no_game_at_stake_review_needs_no_question(visitor, finished):
    assert "hx-redirect" in visitor.press(visitor.get(TABLE), do="review").headers


def test_to_ask_through_the_api_is_to_agree(visitor, finished, at_stake):
    visitor.coach(finished, "chances")
    assert visitor.state(at_stake)["aid"] == "solver"


@pytest.mark.parametrize("then", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere.test"])
def test_a_yes_leads_to_no_other_site(visitor, then):
    assert visitor.post("/agree/help/accordion/321157147", data={"then": then}).status_code == 422


def test_a_table_says_that_a_move_would_make_another_game_a_second_try(visitor):
    first = visitor.start(deal="1")
    assert "second try" not in visitor.get("/play/accordion-wild/1").text
    visitor.play(first, first["legal_moves"][0])
    assert "makes your Accordion game with these cards a second try" in words_of(
        visitor.get("/play/accordion-wild/1")
    )
    assert "A move here" not in visitor.get("/play/accordion/1").text


def test_a_game_that_was_given_up_has_one_aid_wherever_it_is_read(visitor):
    old = visitor.start("five-piles", deal="1")
    visitor.play(old, old["legal_moves"][0])
    visitor.post(f"/api/v1/games/{visitor.start('five-piles', deal='1')['id']}/hint").raise_for_status()
    lists = [visitor.get(address).json()["games"] for address in ("/api/v1/games", "/me/export")]
    listed = [game["aid"] for games in lists for game in games if game["id"] == old["id"]]
    assert [visitor.state(old)["aid"], *listed] == ["solver"] * 3
