"""The review of a player's own game."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.analysis.review import Review
from app.game import Game
from app.store.aid import needs_consent
from app.web import addresses
from app.web.actions import coach, games
from app.web.rendering import is_htmx, page, redirect
from app.web.views.film import Film
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/review")

_MOMENT_SECONDS = 0.5


@router.get("/{game_id}")
def review(
    visit: CurrentVisit, game_id: str, line: Literal["played", "best"] = "played", at: int | None = None
) -> Response:
    game = games.get(visit, game_id)
    if needs_consent("review", game, game.aid):
        return page(visit.request, "review_ask.html", game=game)
    search = coach.review_search(visit, game)
    found = visit.site.searches.answer(search, _MOMENT_SECONDS)
    if found is None:
        template = "parts/progress.html" if is_htmx(visit.request) else "review_wait.html"
        return page(visit.request, template, progress=search.progress)
    if is_htmx(visit.request):
        return Response(headers={"HX-Refresh": "true"})
    fork = _fork(game, found)
    shown = Game(game.deal, game.moves[:fork] + found.line) if line == "best" else game
    return page(
        visit.request,
        "review.html",
        game=game,
        review=found,
        fork=fork,
        line=line,
        film=Film(shown, fork if at is None else at, {fork: found.line[0]} if found.turning_point else None),
    )


@router.post("/{game_id}")
def agree_to_review(visit: CurrentVisit, game_id: str) -> Response:
    game = games.get(visit, game_id)
    coach.accept_help(visit, game.deal)
    return redirect(visit.request, f"/review/{game.id}")


@router.post("/{game_id}/play-on")
def play_on(visit: CurrentVisit, game_id: str, at: Annotated[int, Form()]) -> Response:
    return redirect(visit.request, addresses.of_game(games.play_on(visit, game_id, at)))


def _fork(game: Game, found: Review) -> int:
    """How many of the player's moves the best line begins with."""
    return len(game.moves) if found.turning_point is None else found.turning_point - 1
