"""The course, the review, practice and grades, as a player meets them."""

import re

import pytest

from app.engine.coaching.grades import GRADES, grade_of
from app.engine.coaching.mistakes import review_by_chance
from app.engine.game import Deal, Game
from app.features.learn.lessons import COURSES, LESSONS, Lesson
from app.features.practice import store as practice
from tests.games import best_game, careless_game, new_game
from tests.visitor import score_of, stored, words_of
from tests.waiting import waited_for

LOST = careless_game("accordion", 159)


def take(visitor, name):
    """Plays a lesson through, and gives the last table."""
    lesson, table = LESSONS[name], visitor.post(f"/learn/{name}", follow_redirects=True)
    game = lesson.game
    while not lesson.is_passed(game):
        assert 'id="note" class="coach"' in table.text
        game = game.play(lesson.advice(game).move)
        table = visitor.press(table, move=game.moves[-1])
    return table


def answer_quiz(visitor, pick="7D"):
    return visitor.post("/learn/choose-a-sweeper/3", data={"pick": pick}, follow_redirects=True)


def ticks(visitor):
    return re.findall(r'href="/learn/([\w-]+)" class="passed"', visitor.get("/learn").text)


def test_the_home_page_leads_a_newcomer_to_the_course(site, visitor):
    assert "Nearly every deal of Accordion can be won" in words_of(visitor.get("/"))
    assert 'href="/learn">New here?' in visitor.get("/").text
    assert visitor.open("/lesson").url.path == "/learn"
    for name in LESSONS:
        assert "Try it" in visitor.get(f"/learn/{name}").text
    assert stored(site) == [0, 0]


@pytest.mark.parametrize("rules", COURSES)
def test_a_course_leads_from_lesson_to_lesson_and_is_never_ranked(visitor, rules):
    names = [lesson.name for lesson in COURSES[rules]]
    for name, following in zip(names, [*names[1:], None], strict=True):
        if isinstance(LESSONS[name], Lesson):
            onward = f'href="/learn/{following}"' if following else f'href="/new/{rules}?grade=gentle"'
            assert onward in take(visitor, name).text
        else:
            assert f"/learn/{following}" in answer_quiz(visitor).text

    assert visitor.get("/learn").text.count('class="passed"') == len(names)
    assert "Carry on</h2>" not in visitor.get("/").text
    assert visitor.board(rules, aid="solver") == []
    assert visitor.start(rules, deal=str(COURSES[rules][-1].source.number))["aid"] == "undo"


@pytest.mark.sqlite_only
def test_the_first_lesson_says_how_to_move_and_nothing_of_sweepers(visitor):
    table = visitor.post("/learn/slides-and-leaps", follow_redirects=True)
    assert "Tap 10♥, then A♥: a leap of three places, onto its own suit." in words_of(table)
    assert 'data-sweeper=""' in table.text


@pytest.mark.sqlite_only
def test_a_slip_in_a_lesson_is_named_and_can_be_taken_back(visitor):
    game = LESSONS["keep-sweepers-uncovered"].game
    covering = next(move for move in game.position.moves if move[3] == "7")
    table = visitor.press(
        visitor.post("/learn/keep-sweepers-uncovered", follow_redirects=True), move=covering
    )

    assert re.search(r"covers a sweeper\. Instead: \w+[♣♦♥♠] onto \w+[♣♦♥♠]\. Go back", words_of(table))
    assert "0 of 5" in words_of(visitor.press(table, do="undo", to=0))


def test_a_slip_names_the_other_target_of_the_same_card():
    lesson = LESSONS["keep-sweepers-uncovered"]
    game = Game(Deal.typed(lesson.source.rules, "AD 3D 9H JC 8S KD 7C 8C 2H 5H"))
    assert lesson.first_slip(game.play("8C-7C")).instead == "8C-8S"


def test_the_quiz_is_ticked_when_it_is_done_and_not_when_it_is_skipped(visitor):
    take(visitor, "keep-sweepers-back")
    answer_quiz(visitor, "2D")
    assert ticks(visitor) == ["keep-sweepers-back"]
    answer_quiz(visitor)
    assert ticks(visitor) == ["choose-a-sweeper", "keep-sweepers-back"]


def test_undo_takes_no_tick_away(visitor):
    visitor.press(take(visitor, "build-a-bridge"), do="undo", to=0)
    assert ticks(visitor) == ["build-a-bridge"]


@pytest.mark.sqlite_only
def test_the_fourth_lessons_first_address_leads_to_it(visitor):
    assert visitor.open("/learn/keep-leaps-open").url.path == "/learn/build-a-bridge"


def test_a_lesson_never_reopens_on_an_old_win(visitor):
    take(visitor, "slides-and-leaps")
    assert score_of(visitor.post("/learn/slides-and-leaps", follow_redirects=True)) == 6
    assert 'class="passed"' in visitor.get("/learn").text


@pytest.mark.parametrize(("card", "answer"), [("TD", "Yes, the 10s"), ("2D", "Not the 2s")])
@pytest.mark.sqlite_only
def test_choosing_a_sweeper(visitor, card, answer):
    assert answer in words_of(visitor.get(f"/learn/choose-a-sweeper/1?pick={card}"))


@pytest.mark.parametrize("rules", COURSES)
@pytest.mark.sqlite_only
def test_how_to_play_gives_the_rules_of_the_course(visitor, rules):
    taught = re.search(r"<ol>.*?</ol>", visitor.get(f"/learn/{COURSES[rules][-1].name}").text, re.DOTALL)[0]
    assert taught in visitor.get(f"/how-to-play/{rules}").text


@pytest.mark.parametrize("rules", COURSES)
@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.sqlite_only
def test_a_new_deal_has_the_grade_asked_for_and_shows_it(visitor, rules, grade):
    address = visitor.get(f"/new/{rules}?grade={grade}").headers["location"]

    assert grade_of(new_game(rules, int(address.rpartition("/")[2])).deal).grade == grade
    assert (
        words_of(
            waited_for(visitor, f"/table/grade?rules={address.split('/')[2]}&deal={address.split('/')[3]}")
        )
        == f"· {grade}"
    )


def test_a_result_names_one_habit_and_that_is_no_aid(visitor):
    state = visitor.finish(LOST)
    words = words_of(waited_for(visitor, "/table/summary?rules=accordion&deal=159"))

    assert re.search(r"This deal could be won\. Next time, (keep|clear|build) ", words)
    assert not re.search("[♣♦♥♠]", words)
    assert visitor.state(state)["aid"] == "none"


def test_a_good_score_is_set_against_what_people_get(visitor, friend, monkeypatch):
    monkeypatch.setattr("app.features.coach.store.FEWEST_GAMES", 4)
    visitor.finish(best_game("accordion", 1))
    assert "under par" in words_of(waited_for(visitor, "/table/summary?rules=accordion&deal=1"))

    for number in (2, 3, 4):
        friend.finish(careless_game("accordion", number))
    assert "Better than 75% of games here" in words_of(
        waited_for(visitor, "/table/summary?rules=accordion&deal=1")
    )


def test_practice_brings_a_missed_position_back_until_it_is_learnt(visitor, friend, clock):
    state, mistakes = visitor.finish(LOST), review_by_chance(LOST).mistakes
    assert f"{len(mistakes)} position" in words_of(visitor.get("/practice"))
    assert visitor.state(state)["aid"] == "none"

    position = visitor.post("/practice", follow_redirects=True)
    address = position.url.path
    assert f"At move {mistakes[0].move} of Accordion, deal 159" in words_of(position)
    assert (visitor.state(state)["aid"], friend.get(address).status_code) == ("solver", 404)
    assert visitor.post(address, data={"move": "AS-AS"}).status_code == 422

    def answer(move):
        return words_of(visitor.post(address, data={"move": move}, follow_redirects=True))

    assert "Not that one" in answer(mistakes[0].played)
    answer(mistakes[0].better)  # Seen just now, so it does not count.
    for wait in practice.WAITS:
        assert visitor.post("/practice").headers["location"] != address
        clock.now += wait
        assert visitor.post("/practice").headers["location"] == address
        assert re.search("The best move|That will do", answer(mistakes[0].better))
    clock.advance(days=400)
    assert visitor.post("/practice").headers["location"] != address


def test_my_page_says_whether_the_player_is_improving_and_what_costs_most(visitor, clock):
    for game in (LOST, careless_game("accordion", 148), best_game("accordion", 1), best_game("accordion", 5)):
        clock.advance(minutes=1)
        visitor.finish(game)
    visitor.get("/practice")

    words = words_of(visitor.get("/me"))
    assert re.search(r"Accordion\. .*you now make about \d+ moves before a costly one", words)
    assert "You would gain most if you learnt to" in words
