"""Hints, chances and grades, on the table and through the API."""

import re

import pytest

from app.engine.coaching import hints
from app.engine.coaching.course import idea_broken
from app.engine.shipped_deals import graded_numbers
from app.engine.solving.solver import solve
from app.features.coach import grades
from app.features.coach.buttons import hint_note
from app.platform.web.words import written
from app.resources import STATIC
from tests.games import careless_game, new_game
from tests.visitor import words_of

pytestmark = pytest.mark.sqlite_only


def ask(visitor, state, question="hint", **body):
    return visitor.post(f"/api/v1/games/{state['id']}/{question}", json=body)


def marked(table, mark):
    return re.findall(rf'(?:data-card="(\w+)"[^>]*)?class="(?:card|stock)[^"]* {mark}\b', table.text)


def note_of(table):
    return " ".join(re.sub("<[^>]+>", "", re.search('(?s)<p id="note".*?</p>', table.text)[0]).split())


def kinds_of_mark(table):
    felt = table.text.partition('id="felt"')[2].partition('id="dock"')[0]
    classes = " ".join(re.findall(r'class="card \w r\w ([^"]*)"', felt))
    return set(classes.split()) - {"deep", "deeper", "guarded"}  # These three draw no mark.


def test_one_tap_gives_the_move_and_a_sentence_of_the_course_and_no_other_mark(visitor):
    table = visitor.get("/play/accordion/3")
    hinted = visitor.press(table, do="hint")
    card, target = re.search(r'name="move" value="(\w+)-(\w+)" data-key="p">Play it', hinted.text).groups()

    assert (marked(hinted, "from"), marked(hinted, "to")) == ([card], [target])
    assert re.fullmatch(r"\S+ onto \S+\. Work from the right[^.]+\.", note_of(hinted))
    assert (kinds_of_mark(table), kinds_of_mark(hinted)) == (set(), {"from", "to"})


@pytest.mark.parametrize(("rules", "number", "moves"), [("accordion", 617, 8), ("five-piles", 30, 16)])
def test_a_hint_that_breaks_an_idea_says_that_it_is_an_exception_and_why(rules, number, moves):
    game, kinds = new_game(rules, number), set()
    for _ in range(moves):
        found = hints.hint(game, (), 30, peek=False)
        said = written().say(hint_note(game, found).why, game.family)
        kinds.add(is_exception := bool(idea_broken(game, found.move, found.strategy)))
        assert ("This is an exception to" in said) == is_exception
        assert not is_exception or said.endswith(written().say(found.reason, game.family))
        assert not re.search("sweeper|leap|strand|solver|striped", said)
        game = game.play(found.move)
    assert kinds == {True, False}


def test_the_table_tells_the_coach_which_sweeper_is_marked(visitor):
    table = visitor.press(visitor.get("/play/accordion/21"), do="strategy", strategy="Q")
    table = visitor.press(table, do="hint", agreed="yes")
    assert {card[0] for card in marked(table, "striped")} == {"Q"}
    assert not marked(table, "to")[0].startswith("Q")


def test_the_five_piles_hint_is_fair_and_only_can_i_win_looks_at_the_stock(visitor):
    table = visitor.get("/play/five-piles/1")  # It cannot be won.
    fair = visitor.press(table, do="hint")
    assert "Play it" in fair.text and not re.search("won|win", note_of(fair))

    answer = visitor.press(table, do="chances")
    assert note_of(answer) == "No. This deal could never be won."
    assert 'formaction="/table/peek"' in answer.text
    assert "Play it" in visitor.press(table, do="peek").text


@pytest.mark.parametrize("address", ["/play/accordion/1", "/play/five-piles/1", "/analysis/five-piles/1"])
def test_asking_whether_a_game_can_be_won_has_one_name(visitor, address):
    words = words_of(visitor.get(address, headers={"Referer": "http://idle.test/me"}))
    assert words.count("Can I win?") == 1 and not re.search("Winnable|Peek", words)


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
    assert "Kept uncovered, the aces" in worst["reason"]["message"]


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


def test_a_marked_rank_adds_its_stripes_and_no_other_mark(visitor):
    table = visitor.get("/play/accordion/custom?cards=2C+4D+6S+KD+3H+9H+5H+9S+JC+QD+2D")
    table = visitor.press(table, move="2D-QD")
    assert kinds_of_mark(table) == set()
    table = visitor.press(table, do="strategy", strategy="9")
    assert (kinds_of_mark(table), marked(table, "striped")) == ({"striped"}, ["9H", "9S"])
    assert kinds_of_mark(visitor.press(table, do="hint")) == {"striped", "from", "to"}


@pytest.mark.parametrize(
    ("cards", "warns"),
    [
        ("2C 4D 6S KD 3H 9H 5H 8S JC QD", True),
        ("2H 4S 6D KC 3D 9H 5H 8S JC QD", False),  # Its only move covers the nine.
        ("3H 9H 5H", False),  # In the ending.
    ],
)
def test_covering_a_marked_card_is_warned_of_only_if_there_is_a_choice(visitor, cards, warns):
    table = visitor.press(visitor.open(f"/choose?cards={cards}"), do="strategy", strategy="9")
    assert (marked(table, "striped"), bool(marked(table, "guarded"))) == (["9H"], warns)


def test_every_mark_in_the_style_sheet_has_a_key(visitor):
    sheet = (STATIC / "play" / "cards.css").read_text()
    marks = set(re.findall(r"\.card\.([a-z]+)", sheet)) - {"deep", "deeper", "ghost", "selected", "target"}
    keys = "".join(
        visitor.get(f"/how-to-play/{name}").text.partition('id="marks"')[2]
        for name in ("accordion", "five-piles")
    )
    assert marks - set(re.findall(r'class="card H r9 (\w+)"', keys)) == set()
