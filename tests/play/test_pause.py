"""A pause hides its own table and stops its own clock, and does nothing else."""

import re
from datetime import timedelta

import pytest

from app.engine.cards import FULL_DECK
from app.platform.web.card_names import card_names
from app.platform.web.languages import ENGLISH
from app.play import finishes
from tests.games import careless_game
from tests.visitor import free_cards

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
        assert not [
            card
            for card in FULL_DECK
            if f'"c{card}"' in answer.text or card_names(ENGLISH)[card] in answer.text
        ]


@pytest.mark.parametrize("htmx", [True, False])
def test_play_goes_on_where_the_clock_stopped(visitor, paused, clock, htmx):
    table = visitor.press(paused, htmx, do="resume")
    assert (clock_of(table), bool(free_cards(table))) == ("1:00", True)
    clock.advance(seconds=30)
    assert clock_of(visitor.press(table, htmx, do="resume")) == "1:30"


def test_nothing_else_asks_about_a_pause_or_ends_it(visitor, state, paused, clock):
    assert visitor.state(state) == state
    visitor.start("five-piles-gaps", deal="1")
    assert free_cards(visitor.get("/play/five-piles-gaps/1"))
    visitor.coach(state, "hint")
    clock.advance(seconds=30)
    assert clock_of(visitor.get(DEAL)) == "1:00"


def test_a_step_in_the_paused_game_starts_its_clock(visitor, state, paused, clock):
    visitor.step(state, "undo").raise_for_status()
    clock.advance(seconds=30)
    assert clock_of(visitor.get(DEAL)) == "1:30"


def test_a_finish_leaves_the_pauses_out_and_keeps_its_true_beginning(site, visitor, state, clock, paused):
    visitor.press(visitor.press(paused, do="resume"), move=GAME.moves[-1])
    with site.database.reading() as records:
        finish = finishes.get(records, visitor.state(state)["finish"])
    assert finish.finished_at - finish.begun_at == timedelta(minutes=11)
    assert [entry["seconds"] for entry in visitor.board("five-piles")] == [60]


def test_only_a_running_clock_stops(visitor):
    visitor.start("five-piles", deal="1")
    assert free_cards(visitor.press(visitor.get(DEAL), do="pause"))
    visitor.finish(GAME)
    assert 'id="result"' in visitor.press(visitor.get(DEAL), do="pause").text
