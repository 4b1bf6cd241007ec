"""The course's ideas and lessons, checked against the rules alone."""

import re
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import pytest

from app.engine.coaching.course import course_of
from app.engine.coaching.grades import grade_of
from app.engine.coaching.lessons import Lesson
from app.engine.coaching.rules_of_thumb import allowed, broken_rule
from app.engine.game import Deal, Game
from app.engine.position import DEAL
from app.engine.shipped_deals import graded_numbers
from app.features.learn import notes
from app.features.learn.lessons import COURSES, LESSONS, game_of
from app.games.accordion import course as accordion
from app.games.five_piles import course as five_piles
from app.games.five_piles.rules import are_partners
from app.games.rule_sets import RULE_SETS
from app.platform.web.words import written
from tests.engine.plain import best_score
from tests.games import by_the_ideas, careless_game, first_listed, new_game

GAMES = [rules.name for rules, _ in COURSES]
PLAYED_LESSONS = [name for name, lesson in LESSONS.items() if isinstance(lesson, Lesson)]


def every_branch(lesson):
    """Each position that a learner can reach with no slip."""
    waiting, seen = [game_of(lesson)], set()
    while waiting:
        if (game := waiting.pop()).position.key not in seen:
            seen.add(game.position.key)
            yield game
            waiting += [] if lesson.is_passed(game) else map(game.play, lesson.allowed(game))


def said(note, game):
    return written().say(note.why, game.family)


@pytest.mark.parametrize("name", GAMES)
def test_each_idea_lowers_the_score_and_the_first_lowers_it_most(name):
    numbers = range(1, 41)
    scores = [mean(by_the_ideas(name, n, count).outcome.score for n in numbers) for count in (1, 2, 3)]
    scores.insert(0, mean(careless_game(name, n).outcome.score for n in numbers))
    first, *others = (more - fewer for more, fewer in pairwise(scores))
    assert first > max(others) and min(others) > 0


@pytest.mark.parametrize("name", GAMES)
def test_the_three_ideas_win_over_a_third_of_gentle_deals(name):
    gentle = graded_numbers(RULE_SETS[name])["gentle"][:60]
    assert mean(by_the_ideas(name, number).outcome.won for number in gentle) > 1 / 3


@pytest.mark.parametrize("name", GAMES)
def test_a_course_is_how_to_move_then_the_three_ideas_then_a_whole_gentle_deal(name):
    course = course_of(RULE_SETS[name])
    first, *middle, last = course.lessons
    assert first.shows_how and not any(lesson.shows_how for lesson in (*middle, last))
    assert [lesson.name for lesson in middle] == [idea.name for idea in course.ideas] and len(middle) == 3
    assert (last.game.moves, last.moves, last.rules) == ((), None, course.rules)
    assert grade_of(last.source).grade == "gentle"


@pytest.mark.parametrize(
    ("move", "rule"),
    [("8H-9H", "keep-sweepers-uncovered"), ("9H-5H", "work-from-the-right"), ("8H-3H", None)],
)
def test_the_first_rule_that_a_move_breaks_is_named(move, rule):
    row = Game(Deal.typed(RULE_SETS["accordion"], "6D 7S TC KC 2D 5H 3H 4S 9H 8H")).position
    assert broken_rule(accordion.RULES, row, move, "9") == rule


def test_the_five_piles_rules_do_not_look_at_the_stock():
    position = new_game("five-piles", 11).position
    while position.stock:
        moves = allowed(five_piles.RULES, position, "")
        assert allowed(five_piles.RULES, replace(position, stock=position.stock[::-1]), "") == moves
        position = position.after(moves[0])


@pytest.mark.parametrize("name", PLAYED_LESSONS)
def test_a_lesson_is_passed_on_every_branch_that_it_allows(name):
    lesson = LESSONS[name]
    ends = [game for game in every_branch(lesson) if lesson.is_passed(game) or game.outcome.is_over]
    assert ends and all(map(lesson.is_passed, ends))
    assert lesson.moves or all(game.outcome.won for game in ends)


@pytest.mark.parametrize("name", PLAYED_LESSONS)
def test_a_lesson_is_passed_by_its_hints_and_puts_its_rule_to_the_test(name):
    lesson = LESSONS[name]
    game, tempted = game_of(lesson), set()
    while not lesson.is_passed(game):
        slips = (lesson.first_slip(game.play(move)) for move in game.position.moves)
        tempted |= {slip.rule for slip in slips if slip}
        game = game.play(notes.hint(game).offered_move)
    own = {rule.name for rule in lesson.rules}
    assert tempted >= ({name} & own or own)


def clears_behind(row, move, sweeper):
    cleared = move[3:] if move[0] == sweeper else move[:2]
    return cleared[0] != sweeper and any(card[0] == sweeper for card in row.tops[: row.tops.index(cleared)])


def prepares_to_clear(row, move, sweeper):
    return any(clears_behind(row.after(move), other, sweeper) for other in row.after(move).moves)


def lies_on_a_partner(table, move, _):
    piles = [pile for pile in table.piles if pile and pile[-1] in move]
    return any(are_partners(pile[-1], lower) for pile in piles for lower in pile)


# What a lesson's words ask for or claim, and a test of a move that bears them out.
CLAIMS = {
    "not cover the striped": lambda _row, move, sweeper: move[3] != sweeper,
    "do not move one of them three places": lambda row, move, sweeper: (
        move[0] != sweeper or row.tops.index(move[:2]) - row.tops.index(move[3:]) == 1
    ),
    "Clear a pile that lies after|It clears a pile": clears_behind,
    "lets you clear a pile after": prepares_to_clear,
    "a card can cover the first pile": lambda row, move, _: any(
        other[3:] == row.after(move).tops[0] for other in row.after(move).moves
    ),
    "on its own suit|matches by suit": lambda _row, move, _: move[1] == move[4],
    "they can be won|becomes one pile|every card goes": lambda position, move, _: (
        best_score(position.after(move)) == position.family.winning_score
    ),
    "No cards add up|No two free cards": lambda table, _move, _: table.moves == (DEAL,),
    "You have a choice": lambda table, _move, _: len(set(table.moves) - {DEAL}) > 1,
    "lies on its own partner|off its own partner": lies_on_a_partner,
    "Leave the pair, and deal": lambda table, move, _: move == DEAL and len(table.moves) > 1,
    "[Tt]urn (them up now|up the last)": lambda table, move, _: move == DEAL and len(table.stock) == 2,
}


@pytest.mark.parametrize("name", PLAYED_LESSONS)
def test_a_lesson_never_asks_for_what_cannot_be_done_and_its_hints_are_true(name):
    def bears_out(words, game, move):
        tests = (test for claim, test in CLAIMS.items() if re.search(claim, words))
        return all(test(game.position, move, lesson.strategy) for test in tests)

    lesson = LESSONS[name]
    for game in (game for game in every_branch(lesson) if not lesson.is_passed(game)):
        task, hint = said(notes.guided(game, None), game), notes.hint(game)
        assert any(bears_out(task, game, move) for move in lesson.allowed(game)), (task, game.moves)
        assert bears_out(said(hint, game), game, hint.offered_move), (said(hint, game), game.moves)


@pytest.mark.parametrize("name", ["first-accordion-win", "first-five-piles-win"])
def test_the_guide_names_no_card_until_the_learner_slips(name):
    for game in every_branch(lesson := LESSONS[name]):
        if note := notes.guided(game, None):
            assert note.shown_move is None and not re.search("[♣♦♥♠]", said(note, game))
        for move in sorted(set(game.position.moves) - set(lesson.allowed(game)))[:1]:
            assert notes.guided(game.play(move), None).offered_undo == len(game.moves)


def test_three_players_get_three_tips_each_with_what_its_habit_scores():
    course = course_of(RULE_SETS["accordion"])
    games = [first_listed("accordion", 3), *(by_the_ideas("accordion", 3, count) for count in (1, 2, 3))]
    for idea, (game, better) in zip(course.ideas, pairwise(games), strict=True):
        assert course.tip(game)[:2] == (idea.name, better.outcome.score)


@pytest.mark.parametrize("name", GAMES)
def test_the_tip_is_never_an_idea_that_the_game_followed(name):
    course = course_of(RULE_SETS[name])
    names = [idea.name for idea in course.ideas]
    for count in (1, 2, 3):
        tips = {tip.idea for number in range(1, 13) if (tip := course.tip(by_the_ideas(name, number, count)))}
        assert tips <= set(names[count:]) and set(names[count : count + 1]) <= tips
