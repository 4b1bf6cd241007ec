"""A player's own mistakes, as positions to solve."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.coaching.analysis import Analysis
from app.engine.errors import IllegalMove, Unreadable
from app.features.coach import actions as coach
from app.features.practice import store
from app.features.practice.store import SavedMistake
from app.platform.web.rendering import redirect
from app.play import consent
from app.play.felt_markup import Felt
from app.play.pages import page
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/practice")


@router.post("")
def take_next(visit: CurrentVisit) -> Response:
    with visit.reading() as (records, player):
        mistake = store.next_due(records, player, visit.now) if player else None
    return redirect(visit.request, f"/practice/{mistake.id}" if mistake else "/puzzles#practice")


@router.get("/{mistake_id}")
def position(visit: CurrentVisit, mistake_id: str, pick: str = "") -> Response:
    return _question(visit, _taken(visit, mistake_id), picked=pick)


@router.post("/{mistake_id}")
def answer(visit: CurrentVisit, mistake_id: str, move: Annotated[str, Form()] = "") -> Response:
    """Judges the player's move. With no move, they give up."""
    mistake = _taken(visit, mistake_id)
    try:
        move = move and mistake.game.play(move).moves[-1]
    except (IllegalMove, Unreadable) as refusal:
        return _question(visit, mistake, refusal=refusal)
    is_solved = bool(move) and _analysis(visit, mistake).of(move).is_good
    with visit.writing() as (records, player):
        store.note_answer(records, store.get(records, player, mistake_id), is_solved=is_solved, now=visit.now)
    return redirect(visit.request, f"/practice/{mistake_id}/{move or 'shown'}")


@router.get("/{mistake_id}/{move}")
def verdict(visit: CurrentVisit, mistake_id: str, move: str) -> Response:
    mistake = _taken(visit, mistake_id)
    tried = mistake.played if move == "shown" else mistake.game.play(move).moves[-1]
    analysis = _analysis(visit, mistake)
    judged = analysis.of(tried)
    if move == "shown" and judged.is_good:  # An earlier release's coach called it a mistake.
        tried = judged.best
        judged = analysis.of(tried)
    felt = Felt(
        mistake.game, playable=False, shown_move=tried, better_move=tried if judged.is_good else judged.best
    )
    felt.mark_also(None, None if judged.is_good else judged.reason)
    shown = {"mistake": mistake, "game": mistake.game, "tried": tried, "has_given_up": move == "shown"}
    shown |= {"felt": felt, "judged": judged, "strategy": analysis.strategy}
    return page(visit, "practice/verdict.html", 200, **shown)


def _taken(visit: Visit, mistake_id: str) -> SavedMistake:
    with visit.reading() as (records, player):
        mistake = store.get(records, player, mistake_id)
    consent.before_showing(visit, mistake.game.deal)
    return mistake


def _analysis(visit: Visit, mistake: SavedMistake) -> Analysis:
    analysis = visit.answer(coach.analysis_search(mistake.game))
    assert analysis, "a mistake comes from rules that have a chance"
    return analysis


def _question(
    visit: Visit, mistake: SavedMistake, picked: str = "", refusal: Exception | None = None
) -> Response:
    felt = Felt(mistake.game, playable=True, picked=picked)
    strategy = _analysis(visit, mistake).strategy
    felt.mark_also(strategy)
    shown = {"mistake": mistake, "game": mistake.game, "felt": felt, "strategy": strategy, "refusal": refusal}
    return page(visit, "practice/position.html", 422 if refusal else 200, **shown)
