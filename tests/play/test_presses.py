"""Whatever is pressed at the table acts once, however often its request arrives."""

import secrets

import pytest

from tests.visitor import free_cards, stored

DEAL = "/play/five-piles/1"


def new_press():
    return secrets.token_hex(16)


def shown(table):
    return table.status_code, free_cards(table)


@pytest.mark.parametrize("action", [{"move": "deal"}, {"do": "undo"}, {"do": "redo"}, {"do": "restart"}])
def test_a_retry_gets_the_answer_that_was_lost(visitor, action):
    state = visitor.play(visitor.start("five-piles", deal="1"), "deal", "deal", "deal")
    visitor.step(state, "undo")
    table, press = visitor.get(DEAL), new_press()

    first, again = (visitor.press(table, press=press, **action) for _ in range(2))
    assert shown(first) == shown(again) == shown(visitor.get(DEAL)) != shown(table)


def test_another_press_against_the_same_revision_is_stale(visitor):
    table = visitor.press(visitor.get(DEAL), move="deal")
    visitor.press(table, move="deal", press=new_press())
    assert visitor.press(table, move="deal", press=new_press()).status_code == 409


@pytest.mark.parametrize("cookie_arrived", [True, False])
def test_a_strangers_first_move_makes_one_player_and_one_game(site, visitor, cookie_arrived):
    table, press = visitor.get(DEAL), new_press()
    first = visitor.press(table, move="deal", press=press)
    if not cookie_arrived:
        visitor.cookies.clear()
    again = visitor.press(table, move="deal", press=press)

    assert shown(again) == shown(first)
    assert visitor.press(again, move="KD").status_code == 200
    assert stored(site) == [1, 1]
    assert press not in again.text


@pytest.mark.parametrize("since", ["a move", "two hours"])
def test_a_first_press_soon_stops_earning_a_cookie(site, clock, visitor, friend, since):
    table, press = visitor.get(DEAL), new_press()
    first = visitor.press(table, move="deal", press=press)
    if since == "a move":
        visitor.press(first, move="KD", press=new_press())
    else:
        clock.advance(hours=2)

    assert friend.press(table, move="deal", press=press).status_code == 409
    assert (stored(site), len(friend.cookies)) == ([1, 1], 0)


def test_a_first_move_that_arrives_again_after_a_restart_plays_nothing(visitor):
    table, press = visitor.get(DEAL), new_press()
    visitor.press(visitor.press(table, move="deal", press=press), do="restart", press=new_press())
    assert shown(visitor.press(table, move="deal", press=press)) == (200, free_cards(table))


def test_any_button_acts_once_without_looking_at_the_mark(site, visitor):
    table = visitor.press(
        visitor.get("/play/accordion/1"), do="strategy", strategy="7", press=(first := new_press())
    )
    visitor.press(table, do="strategy", strategy="8", press=new_press())
    assert visitor.press(table, do="strategy", strategy="7", press=first).status_code == 200
    assert visitor.state(visitor.get("/api/v1/games").json()["games"][0])["sweeper"] == "8"


def test_a_hint_whose_answer_was_lost_is_given_again(site, visitor):
    table, press = visitor.get("/play/accordion/1"), new_press()
    first = visitor.press(table, do="hint", press=press)
    visitor.cookies.clear()
    assert visitor.press(table, do="hint", press=press).text == first.text
    assert stored(site) == [1, 1]


def test_a_press_that_could_be_guessed_is_refused(site, visitor):
    assert visitor.press(visitor.get(DEAL), move="deal", press="1").status_code == 422
    assert stored(site) == [0, 0]


@pytest.mark.parametrize("text", ["a" + "\u0301\u0316" * 1200, "nonsense"])
def test_a_move_is_read_before_anything_is_locked(site, visitor, monkeypatch, text):
    table = visitor.press(visitor.get(DEAL), move="deal")
    monkeypatch.setattr(site.database, "writing", None)
    assert visitor.press(table, move=text).status_code == 422


@pytest.mark.parametrize("address", [DEAL, "/play/Five_Piles/01"])
def test_a_long_pick_makes_no_long_header(visitor, address):
    answer = visitor.get(address, params={"pick": "x" * 7000})
    assert answer.status_code in (200, 303)
    assert max(map(len, answer.headers.values())) < 500


def test_a_hint_marks_its_game_even_under_a_press_that_was_used_before(visitor):
    state, press = visitor.start("five-piles", deal="1"), new_press()
    table = visitor.press(visitor.get(DEAL), press=press, move="deal")
    assert 'id="offer"' in visitor.press(table, press=press, do="hint").text
    assert visitor.state(state)["aid"] == "solver"
