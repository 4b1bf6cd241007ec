"""Hints, chances and grades, on the table and through the API."""

import re

import pytest

from app.engine.coaching import hints
from app.engine.shipped_deals import graded_numbers
from app.engine.solving.solver import solve
from app.features.coach import grades
from app.resources import STATIC
from tests.games import careless_game, new_game
from tests.visitor import words_of

pytestmark = pytest.mark.sqlite_only


def ask(visitor, state, question="hint", **body):
    return visitor.post(f"/api/v1/games/{state['id']}/{question}", json=body)


def marked(table, mark):
    return re.findall(rf'(?:data-card="(\w+)"[^>]*)?class="(?:card|stock)[^"]* {mark}\b', table.text)


def next_stage(visitor, table, **fields):
    stage = re.search(r'name="stage" value="(\d)"', table.text)[1]
    return visitor.press(table, do="hint", stage=stage, **fields)


def test_a_hint_gives_the_idea_then_the_card_then_the_move_from_one_search(visitor, monkeypatch):
    searches, search = [], hints.hint
    monkeypatch.setattr(hints, "hint", lambda *given, **named: searches.append(1) or search(*given, **named))

    idea = visitor.press(visitor.get("/play/accordion/21"), do="hint", agreed="yes")
    card = next_stage(visitor, idea)
    move = next_stage(visitor, card)

    assert "Keep the four" in words_of(idea)
    assert "A practised player wins" in words_of(card)
    assert [(len(marked(t, "from")), len(marked(t, "to"))) for t in (idea, card, move)] == [
        (0, 0),
        (1, 0),
        (1, 1),
    ]
    assert ["Play it" in table.text for table in (idea, card, move)] == [False, False, True]
    assert "Play it" in next_stage(visitor, move).text
    assert len(searches) == 1


def test_an_unmarked_sweeper_is_named_in_a_sentence_of_its_own(visitor):
    table = visitor.press(visitor.get("/play/accordion/617"), do="hint", agreed=True)
    assert re.search(r"Keep the four [a-z]+s uncovered\. [A-Z]", words_of(table))
    assert "your sweepers" not in words_of(table)


def test_the_table_tells_the_coach_which_sweeper_is_marked(visitor):
    table = visitor.press(visitor.get("/play/accordion/21"), do="strategy", strategy="Q")
    table = visitor.press(table, do="hint", agreed="yes")
    assert {card[0] for card in marked(table, "striped")} == {"Q"}
    assert "Keep the four" not in words_of(table)


def test_the_five_piles_hint_is_fair_and_peeking_is_a_choice_of_its_own(visitor):
    table = visitor.get("/play/five-piles/1")  # It cannot be won.
    assert words_of(table).count("Peek") == 1

    fair = words_of(visitor.press(table, do="hint", agreed="yes", stage=2))
    assert "Play it" in fair
    assert "No win" not in fair
    assert 'formaction="/table/peek"' in visitor.press(table, do="chances").text
    assert re.search("No win is left", words_of(visitor.press(table, do="peek")))


@pytest.mark.parametrize(("given", "rank"), [("7", "7"), (7, "7"), ("10", "T"), (" k ", "K"), ("Jack", "J")])
def test_a_hint_goes_by_the_players_sweeper(visitor, given, rank):
    answer = ask(visitor, visitor.start(deal="617"), sweeper=given).json()

    assert (answer["verdict"], answer["sweeper"]) == ("winnable", rank)
    assert answer["move"].split("-")[1][0] != rank
    assert 0 <= answer["chance"] <= 1
    assert answer["reason"]["message"].endswith(".")


@pytest.mark.parametrize("sweeper", ["7H", "23", "1", "<b>", True, ["7"]])
@pytest.mark.parametrize("question", ["hint", "review"])
def test_a_sweeper_that_is_no_rank_is_refused_and_costs_nothing(visitor, question, sweeper):
    state = visitor.start(deal="617")
    assert ask(visitor, state, question, sweeper=sweeper).status_code == 422
    assert visitor.state(state)["aid"] == "none"


@pytest.mark.parametrize("rules", ["five-piles", "five-piles-gaps", "accordion-traditional"])
def test_without_a_peek_the_answer_ignores_the_stock_yet_is_aid(visitor, rules):
    deck = new_game(rules, 5).deal.deck
    states = [visitor.start(rules, cards=list(cards)) for cards in (deck, deck[:5] + deck[:4:-1])]
    first, second = (ask(visitor, state, peek=False).json() for state in states)

    assert first == second
    assert first["verdict"] == "unknown"
    assert (first["chance"] is None) == (rules != "five-piles")
    assert visitor.state(states[0])["aid"] == "solver"
    assert visitor.coach(states[0], "hint")["verdict"] != "unknown"


def test_a_review_has_chances_and_mistakes(visitor):
    game = careless_game("accordion", 2)
    review = visitor.coach(visitor.finish(game), "review")
    chances, worst = review["chances"], review["mistakes"][0]

    assert len(chances) == len(game.moves) + 1
    assert chances[0] == visitor.get("/api/v1/deals/accordion/2").json()["chance"]
    assert worst.keys() == {"move", "played", "better", "before", "after", "cost", "reason"}
    assert [worst["before"], worst["after"]] == chances[worst["move"] - 1 : worst["move"] + 1]
    assert worst["played"] == game.moves[worst["move"] - 1]
    assert "sweeper" in worst["reason"]["message"]


def test_a_house_rule_with_no_chance_says_nothing_of_one(visitor):
    review = visitor.coach(visitor.finish(careless_game("accordion-traditional", 2)), "review")

    assert (review["chances"], review["mistakes"], review["proved"]) == (None, [], True)
    assert visitor.get("/api/v1/deals/five-piles-gaps/007").json() == {
        "deal": "7",
        "chance": None,
        "grade": None,
        "par": None,
    }
    assert (
        visitor.post("/api/v1/games", json={"rules": "five-piles-gaps", "grade": "hard"}).status_code == 422
    )


@pytest.mark.parametrize("grade", ["gentle", "medium", "hard"])
@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_a_deal_of_a_grade_has_it_and_can_be_won(visitor, rules, grade):
    state = visitor.start(rules, grade=grade)

    assert visitor.get(f"/api/v1/deals/{rules}/{state['deal']}").json()["grade"] == grade
    assert solve(new_game(rules, int(state["deal"])).position, 60).verdict == "winnable"
    assert visitor.state(state)["aid"] == "none"


@pytest.mark.parametrize(
    "body", [{"grade": "easy"}, {"grade": "hard", "deal": "1"}, {"grade": "hard", "winnable": True}]
)
def test_a_grade_is_one_of_three_and_stands_alone(visitor, body):
    assert visitor.post("/api/v1/games", json={"rules": "accordion"} | body).status_code == 422


def test_a_graded_deal_is_new_to_the_player(visitor, monkeypatch):
    monkeypatch.setitem(graded_numbers(new_game("accordion", 1).deal.rules), "hard", [1, 2, 3, 4, 5, 6])
    monkeypatch.setattr(grades, "_DRAWS", 6)
    deals = [visitor.start(grade="hard")["deal"] for _ in range(7)]
    assert sorted(deals[:6]) == list("123456")


@pytest.mark.parametrize("body", ['{"peek": false', '{"peek": "no"}', "peek=false", '["sweeper"]'])
def test_a_question_that_cannot_be_read_is_not_answered_with_a_peek(visitor, body):
    state = visitor.start("five-piles", deal="1")
    assert visitor.post(f"/api/v1/games/{state['id']}/hint", content=body).json()["error"] == "unreadable"
    assert visitor.state(state)["aid"] == "none"


def test_a_marked_sweeper_shows_what_is_stranded_and_what_would_cover_one(visitor):
    table = visitor.get("/play/accordion/custom?cards=2C+4D+6S+KD+3H+9H+5H+9S+JC+QD")
    assert not marked(table, "stranded")
    table = visitor.press(table, do="strategy", strategy="9")
    shown = [sorted(marked(table, mark)) for mark in ("striped", "stranded", "risky")]
    assert shown == [["9H", "9S"], ["5H", "JC", "QD"], ["5H"]]


def test_every_mark_in_the_style_sheet_has_a_key(visitor):
    sheet = (STATIC / "play" / "cards.css").read_text()
    marks = set(re.findall(r"\.card\.([a-z]+)", sheet)) - {"deep", "deeper", "ghost", "selected", "target"}
    keys = "".join(
        visitor.get(f"/how-to-play/{name}").text.partition('id="marks"')[2]
        for name in ("accordion", "five-piles")
    )
    assert marks - set(re.findall(r'class="card H r9 (\w+)"', keys)) == set()
