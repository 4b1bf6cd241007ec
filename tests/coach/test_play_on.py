"""Going back from a review acts once, and only on the game as the review saw it."""

import pytest
from starlette.requests import Request

from app.engine.errors import Stale
from app.engine.game import Game
from app.play import actions as games
from app.play.players.cookies import COOKIE
from app.play.visit import Visit
from tests.games import careless_game
from tests.visitor import stored

GAME = careless_game("accordion", 5)


@pytest.fixture
def state(visitor):
    return visitor.finish(GAME)


@pytest.fixture
def play_on(site, visitor, state):
    headers = [(b"cookie", f"{COOKIE}={visitor.cookies[COOKIE]}".encode())]
    visit = Visit(site, Request({"type": "http", "headers": headers, "client": ("192.0.2.1", 1)}))
    return lambda moves, live=state: games.play_on_from(
        visit, games.get(visit, state["id"]), (live["id"], live["revision"]), Game(GAME.deal, moves)
    )


@pytest.mark.parametrize("count", [0, 3])
@pytest.mark.parametrize("was_given_up", [False, True])
def test_a_double_tap_acts_once(site, visitor, state, play_on, was_given_up, count):
    live = visitor.play(visitor.start(deal="5"), GAME.moves[0]) if was_given_up else state
    first, second = (play_on(GAME.moves[:count], live) for _ in range(2))
    assert (first.moves, first) == (GAME.moves[:count], second)
    assert stored(site) == [1, 3 if was_given_up else 1]


def test_the_moves_need_not_be_the_games_own(play_on):
    other = careless_game("accordion", 5, 2).moves[:5]
    assert play_on(other).moves == other != GAME.moves[:5]


@pytest.mark.parametrize("since", ["undo", "restart"])
def test_a_stale_page_rewinds_nothing(visitor, state, play_on, since):
    current = visitor.step(state, "undo").json() if since == "undo" else visitor.start(deal="5")
    with pytest.raises(Stale):
        play_on(GAME.moves[:3])
    assert visitor.state(current) == current


def test_a_stale_page_of_a_game_that_was_given_up_spares_the_later_game(visitor, play_on):
    seen = visitor.start(deal="5")
    later = visitor.play(seen, GAME.moves[0])
    with pytest.raises(Stale):
        play_on(GAME.moves[:3], seen)
    assert visitor.play(later, GAME.moves[1])["revision"] == 2


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_made_up_moves_tell_nothing_of_the_stock(visitor, is_reviewed):
    state = visitor.start("five-piles", deal="1")
    if is_reviewed:
        visitor.agree(f"/review/{state['id']}")
    seen = {"at": 0, "live": state["id"], "revision": 0}

    # The first deal covers the 2♦, and turns up the K♦ but not the K♠.
    tries = [seen | {"moves": f"deal {card}"} for card in ("2D", "KD", "KS")]
    answers = [visitor.post(f"/review/{state['id']}/play-on", data=form) for form in tries]
    assert len({(answer.status_code, answer.text) for answer in answers}) == 1
    assert answers[0].status_code == 409


def test_undo_and_redo_after_playing_on_find_the_same_finish(visitor, play_on):
    later = visitor.start(deal="5")
    played_on = play_on(GAME.moves[:3], later)  # Three moves in one revision.
    finished = visitor.play({"id": played_on.id, "revision": 1}, *GAME.moves[3:])
    again = visitor.step(visitor.step(finished, "undo").json(), "redo").json()
    assert again["finish"] == finished["finish"]
