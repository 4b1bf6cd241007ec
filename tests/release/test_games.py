"""The API's games, deals and coach."""

import pytest

from tests.release import recording
from tests.release.client import API, assert_holds
from tests.release.known import FORKED_ROW, LOST_ROW, PYSOL_DEALS, RULE_SETS, WINNABLE_ROW, WINNING_LINE
from tests.release.recording import on_each_engine


def row_of(game):
    return " ".join(card for [card] in game["piles"])


def test_the_manuals_example(client):
    game = client.play(client.start("five-piles", deal="1"), "2D-JD", "deal")
    example = {
        "rules": "five-piles",
        "deal": "1",
        "revision": 2,
        "status": "playing",
        "score": 50,
        "aid": "none",
        "finish": None,
        "piles": [["7H"], ["7C"], ["9H", "5H"], ["JC", "KD"], ["5D", "KC"]],
        "reserve": [],
        "stock": 42,
        "moves": ["2D-JD", "deal"],
        "legal_moves": ["KC", "KD", "deal"],
    }
    assert_holds(game, example)
    assert isinstance(game["id"], str)
    assert_holds(client.look(game), example | {"id": game["id"]})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_rule_set_allows_the_same_moves(client, rules):
    released = recording.answers("0001")
    game = client.start(rules, deal="11")
    for step in released["trails"][rules]:
        score, *moves = step.split()
        assert (game["status"], game["score"], game["legal_moves"]) == ("playing", int(score), moves)
        game = client.play(game, moves[0])
    ending = released["games"][rules]["game"]
    assert_holds(game, {field: ending[field] for field in ending.keys() - {"id", "finish", "aid"}})


@pytest.mark.parametrize("number", PYSOL_DEALS)
@on_each_engine
def test_a_number_means_the_same_cards_for_ever(client, number):
    game = client.start(deal=str(number))
    assert (game["deal"], row_of(game)) == (str(number), PYSOL_DEALS[number])


@pytest.mark.parametrize("typed", [31999, " 31999 ", "#31999", "0031999", "31,999", "31 999", "ms31999"])
def test_a_number_may_be_typed_in_many_ways(client, typed):
    assert client.start(deal=typed)["deal"] == "31999"


@pytest.mark.parametrize(
    "typed",
    [
        "9h 5h 5d 2d 10d",
        "9♥ 5♥ 5♦ 2♦ T♦",
        "9H,5H;5D\r\n2D\tTD",
        "\"9H\" '5H' 5D 2D TD",
        '{"accordion": ["9H", "5H", "5D", "2D", "10D"]}',
        ["9H", "5H", "5D", "2D", "TD"],
    ],
)
def test_cards_may_be_typed_in_many_ways(client, typed):
    game = client.start(cards=typed)
    assert (game["deal"], row_of(game)) == (None, WINNABLE_ROW)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whole_typed_deck_is_laid_out_as_its_number_is(client, rules):
    typed, numbered = client.start(rules, cards=PYSOL_DEALS[617]), client.start(rules, deal="617")
    assert_holds(typed, {field: numbered[field] for field in ("piles", "stock", "legal_moves")})


@pytest.mark.parametrize("rules", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_one_card_is_a_game_already_won(client, rules):
    assert_holds(client.start(rules, cards="AS"), {"status": "won", "score": 1, "legal_moves": []})


def test_with_no_deal_named_any_is_dealt(client):
    numbers = {int(client.start()["deal"]) for _ in range(3)}
    assert len(numbers) > 1 and all(1 <= number <= 10**20 for number in numbers)


def test_a_pair_may_be_named_in_either_order(client):
    assert client.play(client.start("five-piles", deal="1"), "JD-2D")["moves"] == ["2D-JD"]


def test_a_card_moves_into_an_empty_pile_by_its_number(client):
    game = client.play(client.start("five-piles-gaps", deal="1"), "2D-JC", "deal", "KC", "KD")
    assert game["piles"][3] == []
    assert client.play(game, "7H-4")["piles"][3] == ["7H"]


@on_each_engine
def test_undo_and_redo(client):
    won = client.play(client.start(cards=WINNABLE_ROW), *WINNING_LINE)
    assert_holds(won, {"status": "won", "score": 1, "revision": 4, "aid": "none"})
    assert isinstance(won["finish"], str)
    game = client.step(won, "undo")
    assert_holds(game, {"status": "playing", "score": 2, "revision": 5, "aid": "undo", "finish": None})
    game = client.step(game, "undo", to=1)
    assert_holds(game, {"revision": 6, "moves": list(WINNING_LINE[:1])})
    assert_holds(client.step(game, "redo"), {"revision": 7, "moves": list(WINNING_LINE[:2])})


@on_each_engine
def test_a_second_attempt_counts_as_undo(client):
    first = client.play(client.start("five-piles", deal="1"), "deal")
    second = client.start("five-piles", deal="1")
    assert second["id"] != first["id"]
    assert_holds(second, {"revision": 0, "moves": [], "aid": "undo"})


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_winnable_deal_is_dealt_with_no_aid(client, rules):
    game = client.start(rules, winnable=True)
    assert game["aid"] == "none" and game["deal"].isdecimal()
    assert client.ask(game, "chances")["verdict"] != "lost"


def test_hints_win_a_game_that_can_be_won(client):
    game = client.start(cards=WINNABLE_ROW)
    while game["status"] == "playing":
        hint = client.ask(game, "hint")
        assert hint["verdict"] == "winnable" and hint["move"] in game["legal_moves"]
        game = client.play(game, hint["move"])
    assert game["status"] == "won"


@pytest.mark.parametrize(("deal", "verdict"), [("10", "winnable"), ("3", "lost")])
def test_a_hint_sees_the_stock(client, deal, verdict):
    game = client.start("five-piles", deal=deal)
    hint = client.ask(game, "hint")
    assert hint["verdict"] == verdict and hint["move"] in game["legal_moves"]


def test_chances_name_the_undo_that_saves_the_game(client):
    game = client.play(client.start(cards=FORKED_ROW), "2D-2H")
    assert game["status"] == "stuck"
    assert_holds(client.ask(game, "chances"), {"verdict": "lost", "last_winnable": 0})
    assert client.ask(client.step(game, "undo", to=0), "chances")["verdict"] == "winnable"
    assert_holds(
        client.ask(client.start(cards=LOST_ROW), "chances"), {"verdict": "lost", "last_winnable": None}
    )


def test_a_review_names_the_turning_point(client):
    game = client.play(client.start(cards=FORKED_ROW), "2D-2H")
    released = {"best": 1, "turning_point": 1, "line": ["2H-9H", "2D-2H"], "proved": True}
    assert_holds(client.ask(game, "review"), released)


def test_a_review_with_no_mistake_goes_on_from_the_present_position(client):
    game = client.start("five-piles", deal="3")
    review = client.ask(game, "review")
    assert_holds(review, {"best": 14, "turning_point": None, "proved": True})
    assert client.play(game, *review["line"])["score"] == 14


@pytest.mark.parametrize("question", ["hint", "chances", "review"])
def test_the_coach_is_aid_but_no_step(client, question):
    game = client.start(cards=WINNABLE_ROW)
    client.ask(game, question)
    assert_holds(client.look(game), {"aid": "solver", "revision": 0, "moves": []})


def test_what_the_table_already_shows_is_no_aid(client):
    won = client.play(client.start(cards=WINNABLE_ROW), *WINNING_LINE)
    stuck = client.play(client.start(cards=FORKED_ROW), "2D-2H")
    assert_holds(client.ask(won, "hint"), {"verdict": "winnable", "move": None})
    assert_holds(client.ask(stuck, "hint"), {"verdict": "lost", "move": None})
    assert client.ask(won, "chances")["verdict"] == "winnable"
    assert client.look(won)["aid"] == client.look(stuck)["aid"] == "none"


def test_the_api_describes_itself(client):
    paths = client.read("/openapi.json")["paths"]
    described = {f"{verb.upper()} {path.removeprefix(API)}" for path in paths for verb in paths[path]}
    steps = ("moves", "undo", "redo", "hint", "chances", "review")
    assert described >= {
        *("POST /games", "GET /games/{id}", "PUT /me", "GET /leaderboard/{rules}", "GET /daily/{rules}"),
        *("GET /deals/{rules}/{deal}", "GET /league/{rules}"),
        *("POST /clubs", "POST /clubs/join", "DELETE /clubs/{id}/members/me"),
        *(f"POST /games/{{id}}/{step}" for step in steps),
    }
