"""The course, as a player meets it."""

import re

import pytest

from app.engine.coaching.lessons import Lesson
from app.features.learn import store
from app.features.learn.lessons import COURSES, LESSONS
from app.play.players import store as players
from app.play.players.cookies import COOKIE
from tests.visitor import score_of, stored, words_of

QUIZ = "/learn/choose-a-sweeper"
each_course = pytest.mark.parametrize(("rules", "course"), COURSES, ids=[rules.name for rules, _ in COURSES])


def take(visitor, name):
    """Plays a lesson through, and gives the last table."""
    lesson, table = LESSONS[name], visitor.post(f"/learn/{name}", follow_redirects=True)
    game = lesson.game
    while not lesson.is_passed(game):
        assert 'id="note" class="coach"' in table.text
        game = game.play(lesson.allowed(game)[0])
        table = visitor.press(table, move=game.moves[-1])
    return table


def answer_quiz(visitor, pick="7D"):
    return visitor.post(f"{QUIZ}/3", data={"pick": pick}, follow_redirects=True)


def ticks(visitor):
    return re.findall(r'href="/learn/([\w-]+)" class="passed"', visitor.get("/learn").text)


def test_the_home_page_leads_a_newcomer_to_the_course(site, visitor):
    assert "Nearly every deal of Accordion can be won" in words_of(visitor.get("/"))
    assert 'href="/learn">New here?' in visitor.get("/").text
    assert visitor.open("/lesson").url.path == "/learn"
    for name in LESSONS:
        assert "Try it" in visitor.get(f"/learn/{name}").text
    assert stored(site) == [0, 0]


@each_course
def test_a_course_leads_from_lesson_to_lesson_and_is_never_ranked_or_listed(visitor, rules, course):
    for lessons, last in [
        (course.lessons, f"/new/{rules.name}?grade=gentle"),
        (course.finer_points, "/learn"),
    ]:
        onward = [*(f"/learn/{lesson.name}" for lesson in lessons[1:]), last]
        for lesson, address in zip(lessons, onward, strict=True):
            table = take(visitor, lesson.name) if isinstance(lesson, Lesson) else answer_quiz(visitor)
            assert f'class="button primary" href="{address}"' in table.text
            assert not re.search("[Tt]yped cards|[Yy]our own cards", words_of(table))

    assert len(ticks(visitor)) == len(course.lessons) + len(course.finer_points)
    assert "Carry on</h2>" not in visitor.get("/").text
    assert "Recent games" not in visitor.get("/me").text
    assert visitor.board(rules.name, aid="solver") == []
    assert visitor.start(rules.name, deal=str(course.lessons[-1].source.number))["aid"] == "undo"


# The lessons of release 1.2.0.
RELEASED = """slides-and-leaps choose-a-sweeper keep-sweepers-uncovered keep-sweepers-back clear-behind
build-a-bridge keep-first-coverable match-by-suit work-from-the-right work-out-the-ending first-accordion-win
kings-first clear-blocks dig-deep hold-a-pair turn-the-reserve first-five-piles-win"""


@pytest.mark.sqlite_only
def test_every_released_lesson_keeps_its_address_and_its_tick(site, visitor):
    visitor.start(deal="1")
    with site.database.writing() as records:
        for name in RELEASED.split():
            store.tick(records, players.find(records, visitor.cookies[COOKIE]), name)
    assert sorted(ticks(visitor)) == sorted(RELEASED.split())
    assert visitor.open("/learn/keep-leaps-open").url.path == "/learn/build-a-bridge"


@pytest.mark.sqlite_only
def test_the_first_lesson_says_and_shows_how_to_move_and_nothing_else(visitor):
    table = visitor.post("/learn/slides-and-leaps", follow_redirects=True)
    assert "Tap 10♥, then A♥. It is three places to the left, and has the same suit." in words_of(table)
    assert "demo/demo.js" in table.text and not re.search(r'class="[^"]* striped', table.text)


@pytest.mark.sqlite_only
def test_a_slip_in_a_lesson_is_named_and_can_be_taken_back(visitor):
    table = visitor.post("/learn/keep-sweepers-uncovered", follow_redirects=True)
    assert re.search(r'class="[^"]* striped', table.text)
    assert "do not cover the striped sevens" in words_of(table)
    table = visitor.press(table, move="7H-7S")

    assert "You chose 7♥ onto 7♠, but that covered a striped card. Go back" in words_of(table)
    assert "Move 1 of 6" in words_of(visitor.press(table, do="undo", to=0))


def test_the_quiz_is_ticked_when_it_is_done_and_not_when_it_is_skipped(visitor):
    take(visitor, "keep-sweepers-back")
    answer_quiz(visitor, "2D")
    assert ticks(visitor) == ["keep-sweepers-back"]
    answer_quiz(visitor)
    assert ticks(visitor) == ["choose-a-sweeper", "keep-sweepers-back"]


@pytest.mark.parametrize("given_away", [None, 1, 2, 3])
@pytest.mark.sqlite_only
def test_show_me_in_any_question_passes_no_quiz(visitor, given_away):
    quiz, page = LESSONS["choose-a-sweeper"], visitor.post(QUIZ, follow_redirects=True)
    for number, deal in enumerate(quiz.deals, 1):
        held = {"shown": "yes"} if 'name="shown"' in page.text else {}
        right = {"pick": quiz.good_answers(deal.deck)[0] + "D"}
        form = held | ({"show": "yes"} if number == given_away else right)
        page = visitor.post(page.url.path, data=form, follow_redirects=True)
        assert "Keep the" in words_of(page)
        page = visitor.get(re.search('class="button primary" href="([^"]+)"', page.text)[1])

    assert ticks(visitor) == ([] if given_away else ["choose-a-sweeper"])
    assert page.url.path == (f"{QUIZ}/1" if given_away else "/learn/keep-sweepers-back")


def test_undo_takes_no_tick_away(visitor):
    visitor.press(take(visitor, "build-a-bridge"), do="undo", to=0)
    assert ticks(visitor) == ["build-a-bridge"]


def test_a_lesson_never_reopens_on_an_old_win(visitor):
    take(visitor, "slides-and-leaps")
    assert score_of(visitor.post("/learn/slides-and-leaps", follow_redirects=True)) == 6
    assert 'class="passed"' in visitor.get("/learn").text


@pytest.mark.parametrize(("card", "answer"), [("TD", "Keep the tens"), ("2D", "Not the twos")])
@pytest.mark.sqlite_only
def test_choosing_a_sweeper(visitor, card, answer):
    assert answer in words_of(visitor.get(f"{QUIZ}/1?pick={card}"))


@each_course
@pytest.mark.sqlite_only
def test_how_to_play_gives_the_ideas_of_the_course(visitor, rules, course):
    taught = re.search(r"<ol>.*?</ol>", visitor.get(f"/learn/{course.lessons[-1].name}").text, re.DOTALL)[0]
    assert taught.count("<li>") == 3 and taught in visitor.get(f"/how-to-play/{rules.name}").text


@pytest.mark.sqlite_only
def test_the_puzzle_the_endgames_and_practice_are_one_page_under_learn(visitor):
    assert 'href="/puzzles"' in visitor.get("/learn").text
    assert re.findall("<h2 id=[^>]+>([^<]+)", visitor.get("/puzzles").text) == [
        "Today’s puzzle",
        "Your own mistakes",
        "Endgames",
    ]
    assert {visitor.open(address).url.path for address in ("/endgames", "/practice")} == {"/puzzles"}
