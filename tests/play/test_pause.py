"""A pause puts the cards away on every page, and ends only when the player says so."""

import re
from datetime import timedelta

import pytest

from app.engine.cards import FULL_DECK
from app.platform.web.card_markup import spoken
from app.play import finishes
from tests.games import careless_game
from tests.visitor import free_cards, words_of

GAME = careless_game("five-piles", 1)
DEAL = "/play/five-piles/1"


def clock_of(table):
    return re.search(r'id="clock"[^>]*>([^<]*)', table.text)[1]


@pytest.fixture
def state(visitor):
    return visitor.hurry(visitor.start("five-piles", deal="1"), *GAME.moves[:-1])


@pytest.fixture
def paused(visitor, state, clock):
    """Played for a minute, and then paused for ten."""
    clock.advance(minutes=1)
    table = visitor.press(visitor.get(DEAL), do="pause")
    clock.advance(minutes=10)
    return table


def test_no_page_of_a_paused_game_names_a_card(visitor, paused):
    answers = [paused, visitor.get(DEAL), visitor.get(f"{DEAL}?pick=KD")]
    answers += [visitor.press(paused, do=do, agreed="yes") for do in ("look", "hint", "chances", "pause")]
    answers.append(visitor.press(paused, move="AS-AS"))
    for answer in answers:
        assert clock_of(answer) == "1:00"
        assert not [card for card in FULL_DECK if f'"c{card}"' in answer.text or spoken(card) in answer.text]


@pytest.mark.parametrize("htmx", [True, False])
def test_play_goes_on_where_the_clock_stopped(visitor, paused, clock, htmx):
    table = visitor.press(paused, htmx, do="resume")
    assert (clock_of(table), bool(free_cards(table))) == ("1:00", True)
    clock.advance(seconds=30)
    assert clock_of(visitor.press(table, htmx, do="resume")) == "1:30"


def test_the_api_shows_a_paused_game_and_starts_its_clock(visitor, state, paused, clock):
    assert visitor.state(state) == state
    clock.advance(seconds=30)
    assert clock_of(visitor.get(DEAL)) == "1:30"


def test_a_move_from_a_tab_that_is_older_than_the_pause_is_not_taken(visitor, paused):
    refused = visitor.press(paused, move=GAME.moves[-1])
    assert (refused.status_code, clock_of(refused), 'id="paused"' in refused.text) == (409, "1:00", True)


def test_a_refusal_during_a_pause_tells_nothing_of_the_cards(visitor):
    state = visitor.play(visitor.start(deal="617"), careless_game("accordion", 617).moves[0])
    table = visitor.press(visitor.get("/play/accordion/617"), do="pause")
    tops = [pile[-1] for pile in state["piles"]]
    illegal = [move for card in tops[:12] if (move := f"{tops[-1]}-{card}") not in state["legal_moves"]]

    refusals = [visitor.step(state, move=move) for move in illegal]
    assert len({refusal.text for refusal in refusals}) == 1
    assert refusals[0].json()["error"] == "illegal_move"
    assert 'id="paused"' in visitor.press(table, do="look").text


@pytest.mark.parametrize(
    "page",
    ["challenge", "own challenge", "comparison", "replay", "review", "practice", "house rule", "typed"],
)
def test_another_page_with_the_cards_asks_before_it_starts_the_clock(visitor, friend, clock, page):
    lost = careless_game("accordion", 159)
    theirs, own = friend.finish(lost)["finish"], visitor.finish(lost)
    friend.post(f"/challenge/{own['finish']}")
    if page == "practice":
        visitor.get("/practice")
    visitor.agree(f"/replay/{theirs}")
    address = {
        "challenge": f"/challenge/{theirs}",
        "own challenge": f"/challenge/{own['finish']}",
        "comparison": f"/challenge/{own['finish']}/against/{theirs}",
        "replay": f"/replay/{own['finish']}",
        "review": f"/review/{own['id']}",
        "practice": visitor.post("/practice").headers["location"],
        "house rule": "/play/accordion-wild/159",
        "typed": f"/play/accordion/custom?cards={'+'.join(lost.deal.deck)}",
    }[page]
    visitor.play(visitor.start(deal="159"), lost.moves[0])
    clock.advance(seconds=133)
    visitor.press(visitor.get("/play/accordion/159"), do="pause")

    asked = visitor.get(address)
    clock.advance(hours=3)
    assert ("You paused Accordion, deal 159" in words_of(asked), free_cards(asked)) == (True, [])
    assert clock_of(visitor.get("/play/accordion/159")) == "2:13"

    assert "You paused" not in visitor.agree(asked).raise_for_status().text
    clock.advance(seconds=7)
    assert clock_of(visitor.get("/play/accordion/159")) == "2:20"


@pytest.mark.parametrize("asked", ["the game", "its sweeper", "a hint", "a new game"])
def test_the_api_starts_the_clock_when_it_shows_another_game_of_the_cards(visitor, clock, asked):
    other = visitor.start("accordion-wild", deal="159")
    visitor.play(visitor.start(deal="159"), careless_game("accordion", 159).moves[0])
    visitor.press(visitor.get("/play/accordion/159"), do="pause")
    clock.advance(minutes=10)
    address = f"/api/v1/games/{other['id']}"
    {
        "the game": lambda: visitor.get(address),
        "its sweeper": lambda: visitor.put(f"{address}/sweeper", json={"sweeper": "7"}),
        "a hint": lambda: visitor.post(f"{address}/hint"),
        "a new game": lambda: visitor.post("/api/v1/games", json={"rules": "accordion-wild", "deal": "159"}),
    }[asked]().raise_for_status()
    clock.advance(seconds=30)
    assert clock_of(visitor.get("/play/accordion/159")) == "0:30"


def test_a_question_that_the_api_refuses_leaves_the_pause_alone(visitor, state, paused):
    assert visitor.post(f"/api/v1/games/{state['id']}/hint", json={"sweeper": "23"}).status_code == 422
    assert 'id="paused"' in visitor.get(DEAL).text


def test_a_programs_move_during_a_pause_counts_the_pause_as_play(visitor, state, paused):
    visitor.step(state, "undo").raise_for_status()
    assert clock_of(visitor.get(DEAL)) == "11:00"


def test_a_finish_leaves_the_pauses_out_and_keeps_its_true_beginning(site, visitor, state, clock, paused):
    visitor.press(visitor.press(paused, do="resume"), move=GAME.moves[-1])
    with site.database.reading() as records:
        finish = finishes.get(records, visitor.state(state)["finish"])
    assert finish.finished_at - finish.begun_at == timedelta(minutes=11)
    assert [entry["seconds"] for entry in visitor.board("five-piles")] == [60]


def test_only_a_running_clock_stops(visitor):
    assert free_cards(visitor.press(visitor.get(DEAL), do="pause"))
    assert not visitor.cookies
    visitor.finish(GAME)
    assert 'id="result"' in visitor.press(visitor.get(DEAL), do="pause").text
