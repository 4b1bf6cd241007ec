import re

import pytest

from app.engine.game import Game
from app.engine.solving.solver import solve
from tests.games import careless_game, new_game
from tests.visitor import score_of, words_of
from tests.waiting import waited_for

LOST_ROW = "5S 6D 9H 5H"


def test_help_holds_for_the_same_cards_under_any_variant(visitor):
    visitor.coach(visitor.start(deal="4"), "chances")

    assert visitor.start("accordion-wild", cards=list(new_game("accordion", 4).deal.deck))["aid"] == "solver"
    assert visitor.start("five-piles", deal="4")["aid"] == "none"


@pytest.mark.sqlite_only
def test_a_lost_game_goes_back_to_where_it_could_be_won(visitor):
    game = careless_game("accordion", 4)
    visitor.finish(game)
    table = visitor.press(visitor.get("/play/accordion/4"), do="chances", agreed="yes")
    kept = re.search(r'name="to" value="(\d+)"', table.text)[1]

    table = visitor.press(table, do="undo", to=kept)
    assert score_of(table) == 52 - int(kept)
    assert "Yes, this game can still be won" in words_of(visitor.press(table, do="chances"))
    assert solve(game.position_after(int(kept) + 1), 30).verdict == "lost"


def test_a_hint_after_the_end_costs_nothing(visitor):
    state = visitor.finish(careless_game("accordion", 4))
    table = visitor.press(visitor.get("/play/accordion/4"), do="hint", agreed="yes")

    assert "there is no hint" in table.text
    assert visitor.coach(state, "hint").items() >= {"verdict": "lost", "move": None, "chance": 0}.items()
    assert visitor.state(state)["aid"] == "none"


@pytest.mark.sqlite_only
def test_a_hint_in_a_lost_position_says_so(visitor):
    table = visitor.press(visitor.open(f"/choose?cards={LOST_ROW}"), do="hint")
    assert "this way leaves 3 piles, the fewest that are possible" in words_of(table)


def test_review_finds_the_turning_point_and_leaves_the_finish_alone(visitor):
    game = careless_game("accordion", 4)
    state = visitor.finish(game)
    review = visitor.coach(state, "review")

    assert (review["best"], review["proved"]) == (1, True)
    better = Game(game.deal, (*game.moves[: review["turning_point"] - 1], *review["line"]))
    assert better.outcome.status == "won"
    assert [entry["aid"] for entry in visitor.board()] == ["none"]
    assert "Deal 4 · 0:00 · unaided" in words_of(visitor.get("/me"))
    page = waited_for(visitor, f"/review/{state['id']}")
    assert f"could still win until move {review['turning_point']} (" in words_of(page)


@pytest.mark.parametrize("abandoned", [False, True])
def test_playing_on_from_a_review(visitor, abandoned):
    state = visitor.finish(careless_game("accordion", 4))
    address, seen = f"/review/{state['id']}/play-on", {"at": 20, "moves": " ".join(state["moves"])}
    live = visitor.start(deal="4") if abandoned else state

    seen |= {"live": live["id"], "revision": live["revision"]}
    table = visitor.post(address, data=seen, follow_redirects=True)
    assert (table.url.path, score_of(table)) == ("/play/accordion/4", 32)
    assert "with hints" in words_of(table)


@pytest.mark.sqlite_only
def test_new_deal_of_five_piles_can_be_won(visitor):
    for _ in range(5):
        number = visitor.get("/new/five-piles").headers["location"].rpartition("/")[2]
        assert solve(new_game("five-piles", int(number)).position, 30).verdict == "winnable"
