"""A player's own mistakes, as positions to solve."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.coaching.analysis import Judgement, judge
from app.engine.errors import IllegalMove, Unreadable
from app.engine.position import Move
from app.features.coach import actions as coach
from app.features.practice import actions, store
from app.features.practice.store import SavedMistake
from app.platform.searches.answers import Search
from app.platform.web.rendering import page, redirect
from app.play import actions as games
from app.play import aid
from app.play.felt import Felt
from app.play.film import mark_also
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/practice")

_KEEP_SECONDS = 60


@router.get("")
def overview(visit: CurrentVisit) -> Response:
    actions.catch_up(visit)
    with visit.reading() as (records, player):
        due, soonest = store.outlook(records, player, visit.now) if player else (0, None)
    return page(visit.request, "practice/overview.html", due=due, wait=soonest and soonest - visit.now)


@router.post("")
def take_next(visit: CurrentVisit) -> Response:
    """To be shown where a game went wrong is help with its cards."""
    with visit.writing() as (records, player):
        exercise = store.next_due(records, player, visit.now) if player else None
        if player and exercise:
            with suppress(aid.NotAgreed):  # The position's page asks.
                aid.note_help(records, player, exercise.game.deal)
    return redirect(visit.request, f"/practice/{exercise.id}" if exercise else "/practice")


@router.get("/{exercise_id}")
def position(visit: CurrentVisit, exercise_id: str, pick: str = "") -> Response:
    return _question(visit, _taken(visit, exercise_id), picked=pick)


@router.post("/{exercise_id}")
def answer(visit: CurrentVisit, exercise_id: str, move: Annotated[str, Form()] = "") -> Response:
    """With no move, the player gives up."""
    exercise = _taken(visit, exercise_id)
    try:
        move = move and exercise.game.play(move).moves[-1]
    except (IllegalMove, Unreadable) as refusal:
        return _question(visit, exercise, refusal=refusal)
    is_solved = bool(move) and _judged(visit, exercise, move).is_good
    with visit.writing() as (records, player):
        store.note_answer(
            records, store.get(records, player, exercise_id), is_solved=is_solved, now=visit.now
        )
    return redirect(visit.request, f"/practice/{exercise_id}/{move or 'shown'}")


@router.get("/{exercise_id}/{move}")
def verdict(visit: CurrentVisit, exercise_id: str, move: str) -> Response:
    exercise = _taken(visit, exercise_id)
    tried = exercise.played if move == "shown" else exercise.game.play(move).moves[-1]
    judged = _judged(visit, exercise, tried)
    felt = Felt(
        exercise.game, playable=False, shown_move=tried, better_move=tried if judged.is_good else judged.best
    )
    mark_also(felt, exercise.strategy, judged.reason)
    shown = {"exercise": exercise, "game": exercise.game, "tried": tried, "has_given_up": move == "shown"}
    return page(visit.request, "practice/verdict.html", 200, felt=felt, judged=judged, **shown)


def _taken(visit: Visit, exercise_id: str) -> SavedMistake:
    with visit.reading() as (records, player):
        exercise = store.get(records, player, exercise_id)
    coach.ask_unless_helped(visit, exercise.game.deal)
    games.ask_if_paused(visit, exercise.game.deal)
    return exercise


def _judged(visit: Visit, exercise: SavedMistake, move: Move) -> Judgement:
    key = "judgement", exercise.game, move, exercise.strategy
    search = Search(key, lambda: judge(exercise.game, move, exercise.strategy), _KEEP_SECONDS)
    judged = visit.answer(search)
    assert judged, "a mistake comes from rules that have a practised player"
    return judged


def _question(
    visit: Visit, exercise: SavedMistake, picked: str = "", refusal: Exception | None = None
) -> Response:
    felt = Felt(exercise.game, playable=True, picked=picked)
    mark_also(felt, exercise.strategy)
    shown = {"exercise": exercise, "game": exercise.game, "felt": felt, "refusal": refusal}
    return page(visit.request, "practice/position.html", 422 if refusal else 200, **shown)
