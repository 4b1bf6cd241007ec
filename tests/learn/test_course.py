from dataclasses import replace

import pytest

from app.engine.coaching import rules_of_thumb
from app.engine.coaching.grades import grade_of
from app.engine.coaching.rules_of_thumb import broken_rule, played_by
from app.engine.game import Deal, Game
from app.features.learn.lessons import COURSES, LESSONS, Lesson
from app.games.accordion import course as accordion
from app.games.five_piles import course as five_piles
from app.games.rule_sets import RULE_SETS
from tests.games import new_game

PLAYED_LESSONS = [name for name, lesson in LESSONS.items() if isinstance(lesson, Lesson)]


def test_the_stated_rules_alone_win_about_one_accordion_deal_in_five():
    wins = 0
    for number in range(1, 101):
        game = new_game("accordion", number)
        line = played_by(accordion.RULES, game.position, accordion.good_sweepers(game.deal.deck)[0])
        wins += len(line) == 51
    assert wins / 100 >= 0.16


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("8H-9H", "keep-sweepers-uncovered"),
        ("9H-5H", "keep-sweepers-back"),
        ("KC-TC", "clear-behind"),
        ("8H-3H", None),
    ],
)
def test_the_first_rule_that_a_move_breaks_is_named(move, rule):
    row = Game(Deal.typed(RULE_SETS["accordion"], "6D 7S TC KC 2D 5H 3H 4S 9H 8H")).position
    assert broken_rule(accordion.RULES, row, move, "9") == rule


def test_the_guide_gives_only_a_rule_that_its_move_shows():
    row = Game(Deal.typed(RULE_SETS["accordion"], "6D 7S TC 3C 5H KS 4D 9C 9H")).position
    assert rules_of_thumb.advice(accordion.RULES, row, "9").rule != "clear-behind"  # Nothing is stranded.
    lesson = LESSONS["first-five-piles-win"]
    game = Game(lesson.game.deal, played_by(five_piles.RULES, lesson.game.position, "")[:19])
    assert lesson.advice(game)[:2] == ("KS", "kings-first")  # Of two kings, the deeper.


def test_the_five_piles_rules_do_not_look_at_the_stock():
    position = new_game("five-piles", 11).position
    while position.stock[2:]:
        advice = rules_of_thumb.advice(five_piles.RULES, position, "")
        assert (
            rules_of_thumb.advice(five_piles.RULES, replace(position, stock=position.stock[::-1]), "")
            == advice
        )
        position = position.after(advice.move)


@pytest.mark.parametrize("name", PLAYED_LESSONS)
def test_a_lesson_is_passed_by_its_own_advice_and_puts_its_rule_to_the_test(name):
    lesson = LESSONS[name]
    game, tempted = lesson.game, set()
    while not lesson.is_passed(game):
        if lesson.up_to is not None:
            slips = (lesson.first_slip(game.play(move)) for move in game.position.moves)
            tempted |= {slip.rule for slip in slips if slip}
        game = game.play(lesson.advice(game).move)
    assert lesson.up_to is None or name in tempted


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
def test_every_rule_has_its_lesson(course):
    untaught = {rule.name for rule in course[-1].rules} - {lesson.name for lesson in course}
    assert untaught == ({"work-out-the-ending"} if LESSONS["turn-the-reserve"] in course else set())


def test_a_bridge_is_named_on_the_cards():
    lesson = LESSONS["build-a-bridge"]
    move, rule, point = lesson.advice(lesson.game)
    assert (move, rule) == ("2S-3S", "build-a-bridge")
    assert point.about["move"] in set(lesson.game.play(move).position.moves) - set(lesson.game.position.moves)


@pytest.mark.parametrize("course", COURSES.values(), ids=COURSES)
def test_each_course_closes_with_a_whole_gentle_deal(course):
    last = course[-1]
    assert (last.game.deal.deck, last.moves, grade_of(last.source).grade) == (
        last.source.deck,
        None,
        "gentle",
    )
