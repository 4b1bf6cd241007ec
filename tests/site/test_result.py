"""The result leads on: Next deal, the player's own best, milestones and one tip."""

import html
import re

import pytest

from app.engine.coaching.grades import GRADES, listed_grade
from app.engine.game import Game
from app.engine.shipped_deals import graded_numbers
from app.games.rule_sets import RULE_SETS
from tests.games import best_game, by_the_ideas, careless_game, first_listed
from tests.records import DEAL_1, moves_scoring
from tests.visitor import words_of

CLASSICS = ["accordion", "five-piles"]


@pytest.fixture
def result_of(visitor, clock):
    def result_of(game):
        clock.advance(minutes=1)
        visitor.finish(game)
        return visitor.get(f"/play/{game.deal.rules.name}/{game.deal.number}")

    return result_of


def number_at(visitor, address):
    return int(visitor.get(address).headers["location"].rpartition("/")[2])


def next_deal(visitor, result):
    panel = result.text.partition('id="result"')[2].partition("</section>")[0]
    [(address, label)] = re.findall(r'class="button primary" href="([^"]+)"[^>]*>([^<]+)', panel)
    assert label == "Next deal"
    return number_at(visitor, html.unescape(address))


def graded(rules, grade):
    return graded_numbers(RULE_SETS[rules])[grade][0]


@pytest.mark.parametrize("rules", CLASSICS)
@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.sqlite_only
def test_a_graded_deal_shows_its_grade_and_the_next_has_the_same(visitor, result_of, rules, grade):
    number = number_at(visitor, f"/new/{rules}?grade={grade}")
    result = result_of(careless_game(rules, number))
    assert f"· a {grade} deal" in words_of(result)
    following = next_deal(visitor, result)
    assert following != number and listed_grade(RULE_SETS[rules], following) == grade


@pytest.mark.sqlite_only
def test_any_shuffle_is_followed_by_any_shuffle(visitor, result_of, monkeypatch):
    numbers = iter([1, 3, 4])  # Five Piles' deals 1 and 3 cannot be won.
    monkeypatch.setattr("app.play.actions.random_number", lambda: next(numbers))
    assert number_at(visitor, "/new/five-piles?shuffle=any") == 1
    assert next_deal(visitor, result_of(careless_game("five-piles", 1))) == 3
    assert next_deal(visitor, result_of(careless_game("five-piles", 3))) == 4


@pytest.mark.sqlite_only
def test_a_house_rule_is_followed_by_the_same_house_rule(result_of):
    assert 'href="/new/accordion-wild?after=2"' in result_of(careless_game("accordion-wild", 2)).text


@pytest.mark.sqlite_only
def test_a_rated_game_is_followed_by_a_rated_game(visitor):
    first = visitor.start(rated=True)
    visitor.step(first, "resign").raise_for_status()
    result = visitor.get(f"/game/{first['id']}")
    address = re.search('class="button primary" formaction="([^"]+)">Next deal', result.text)[1]

    table = visitor.post(address, headers={"HX-Request": "true"}).headers["hx-redirect"]
    second = visitor.state({"id": table.rpartition("/")[2]})
    assert second["rated"] and second["id"] != first["id"]


def test_a_score_is_set_against_the_players_own_best(result_of):
    first = words_of(result_of(careless_game("accordion", 2)))
    assert "our best" not in first and not re.search(r"\bpar\b", first)
    assert f"Your best is {careless_game('accordion', 2).outcome.score} piles." in words_of(
        result_of(first_listed("accordion", 617))
    )
    assert "A new best! Your old best was" in words_of(result_of(by_the_ideas("accordion", 5, 1)))


def test_each_milestone_is_marked_once_and_the_next_is_named(visitor, result_of):
    def said(game):
        words = words_of(result_of(game))
        reached = re.search("Milestone: ([^.]+)|(Your first unaided win)!", words)
        following = re.search("Next milestone: ([^.]+)", words)
        return reached and (reached[1] or reached[2]), following and following[1]

    assert said(first_listed("accordion", 617)) == (None, "9 piles or fewer")
    assert said(Game(DEAL_1, moves_scoring(DEAL_1, 9))) == ("9 piles or fewer", "4 piles or fewer")
    assert said(Game(DEAL_1, moves_scoring(DEAL_1, 4))) == ("4 piles or fewer", "a win")
    assert said(Game(DEAL_1, moves_scoring(DEAL_1, 1))) == ("a win", "an unaided win")
    medium, hard = (f"an unaided win of a {grade} deal" for grade in ("medium", "hard"))
    gentle_win, medium_win, hard_win = (best_game("accordion", graded("accordion", each)) for each in GRADES)
    assert said(gentle_win) == ("Your first unaided win", medium)
    assert said(best_game("accordion", 2)) == (None, medium)
    assert said(medium_win) == (medium, hard)
    assert said(hard_win) == (hard, None)
    assert words_of(visitor.get("/me")).count("Reached:") == 6


@pytest.mark.sqlite_only
def test_five_piles_has_milestones_of_its_own(result_of):
    assert "Next milestone: 19 cards or fewer." in words_of(result_of(careless_game("five-piles", 1)))
    assert (
        "Your first unaided win!" in result_of(best_game("five-piles", graded("five-piles", "gentle"))).text
    )


@pytest.mark.sqlite_only
def test_one_tip_says_what_its_habit_scores_and_that_is_no_aid(visitor, result_of):
    result, score = result_of(first_listed("accordion", 617)), by_the_ideas("accordion", 617, 1).outcome.score
    [tip] = re.findall("Tip: .*? on these cards", words_of(result))
    assert re.fullmatch(f"Tip: Work from the right\\. [\\w ]+ leaves {score} piles on these cards", tip)
    assert 'href="/learn/work-from-the-right"' in result.text
    assert [game["aid"] for game in visitor.get("/api/v1/games").json()["games"]] == ["none"]
    assert "Tip:" not in result_of(best_game("accordion", 1)).text


def test_one_hinted_win_is_a_win_on_my_page(visitor):
    state = visitor.start(deal="1")
    visitor.coach(state, "hint")
    visitor.hurry(state, *moves_scoring(DEAL_1, 1))
    assert "Games 1 Wins 1 Unaided wins 0" in words_of(visitor.get("/me"))


@pytest.mark.sqlite_only
def test_a_made_up_name_is_shown_as_the_players_own(visitor, clock):
    first, *others = moves_scoring(DEAL_1, 12)
    state = visitor.play(visitor.start(deal="1"), first)
    clock.advance(minutes=5)
    state, name = visitor.hurry(state, *others), visitor.get("/api/v1/me").json()["name"]
    assert f'value="{name}"' in visitor.get("/me").text
    visitor.post("/me/name", data={"name": name})
    assert "data-asks-name" in visitor.get("/play/accordion/1").text, "saving it unchanged is not choosing it"
    assert f"{name} (you)" in words_of(visitor.get("/leaderboard/accordion/1"))
    assert ", by you" in words_of(visitor.get("/play/accordion/1"))
    assert f", by {name} (you)" in words_of(visitor.get(f"/replay/{state['finish']}"))
