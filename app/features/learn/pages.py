"""The course: a page for each lesson's idea, which leads to the table."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.errors import NotFound
from app.engine.game import Game
from app.engine.sentence import Sentence
from app.features.learn import actions
from app.features.learn.lessons import COURSES, course_with, game_of
from app.platform.web.rendering import is_htmx, redirect
from app.play import addresses
from app.play.felt_markup import Felt
from app.play.pages import page, parts
from app.play.visit import CurrentVisit

router = APIRouter()


@router.get("/learn")
def courses(visit: CurrentVisit) -> Response:
    return page(visit, "learn/courses.html", courses=COURSES, passed=actions.passed(visit))


@router.get("/puzzles")
def puzzles(visit: CurrentVisit) -> Response:
    return page(visit, "learn/puzzles.html", parts=parts(visit, "puzzles"))


@router.get("/learn/{name}")
def idea(visit: CurrentVisit, name: str) -> Response:
    lesson = actions.find(name)
    rules, course = course_with(name)
    under_way = actions.under_way(visit, lesson) if isinstance(lesson, Lesson) else None
    shown = {"lesson": lesson, "rules": rules, "lessons": course.lessons, "under_way": under_way}
    return page(visit, "learn/idea.html", 200, **shown)


@router.post("/learn/{name}")
def start(visit: CurrentVisit, name: str) -> Response:
    lesson = actions.find(name)
    if isinstance(lesson, Quiz):
        return redirect(visit.request, f"/learn/{name}/1")
    actions.start_afresh(visit, lesson)
    return redirect(visit.request, addresses.of_game(game_of(lesson)))


@router.get("/learn/{name}/{number}")
def quiz_question(
    visit: CurrentVisit, name: str, number: int, pick: str = "", shown: bool = False
) -> Response:
    """`shown` says that an answer was given away, in this question or an earlier one."""
    quiz = _quiz(name, number)
    game = Game(quiz.deals[number - 1])
    chosen = quiz.answer_of(pick) if pick in game.deal.deck else None
    felt = Felt(game, playable=True)
    felt.marks = {card: " striped from" for card in game.deal.deck if quiz.answer_of(card) == chosen}
    return page(
        visit,
        "learn/quiz.html",
        name=name,
        game=game,
        felt=felt,
        number=number,
        count=len(quiz.deals),
        chosen=chosen,
        good=quiz.good_answers(game.deal.deck),
        shown=shown,
    )


@router.post("/learn/{name}/{number}")
def answer(
    visit: CurrentVisit,
    name: str,
    number: int,
    pick: Annotated[str, Form()] = "",
    shown: Annotated[bool, Form()] = False,
    show: Annotated[bool, Form()] = False,
) -> Response:
    quiz = _quiz(name, number)
    deck, shown = quiz.deals[number - 1].deck, shown or show
    right = [card for answer in quiz.good_answers(deck) for card in deck if quiz.answer_of(card) == answer]
    pick = right[0] if show else pick
    if number == len(quiz.deals) and pick in right and not shown:
        actions.tick_quiz(visit, quiz)
    if is_htmx(visit.request):  # A new page would lose the focus.
        return quiz_question(visit, name, number, pick, shown)
    address = addresses.with_query(f"/learn/{name}/{number}", pick=pick, shown="yes" if shown else "")
    return redirect(visit.request, address)


def _quiz(name: str, number: int) -> Quiz:
    quiz = actions.find(name)
    if not isinstance(quiz, Quiz) or not 1 <= number <= len(quiz.deals):
        raise NotFound(Sentence("That lesson has no such question."))
    return quiz
