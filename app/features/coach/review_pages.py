"""The review of a player's own game."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel

from app.features.coach import actions, store
from app.features.coach.story import Story
from app.platform.searches.answers import Unanswered
from app.platform.web import notices
from app.platform.web.rendering import is_htmx, page
from app.play import actions as games
from app.play import addresses
from app.play.store import SavedGame, Stale
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/review")

_MOMENT_SECONDS = 1.5


class Showing(BaseModel):
    of: Literal["kept", "now"] | None = None  # The game before "Play on from there", or as it is.
    moment: int = 1
    line: Literal["played", "best"] = "played"
    at: int | None = None
    strategy: str = ""


@router.get("/{game_id}")
def review(visit: CurrentVisit, game_id: str, showing: Annotated[Showing, Query()]) -> Response:
    saved = games.get(visit, game_id)
    actions.ask_unless_helped(visit, saved.deal)
    games.ask_if_paused(visit, saved.deal)
    with visit.site.database.reading() as records:
        kept = store.kept_review(records, saved.id)
    if kept is None or kept == saved.moves:
        showing.of = None
    else:
        showing.of = showing.of or ("now" if saved.outcome.is_over else "kept")
    game = replace(saved, moves=kept) if kept and showing.of == "kept" else saved

    search = actions.review_search(visit, game, game.coach.read_strategy(showing.strategy) or game.strategy)
    try:
        found = visit.answer(search, _MOMENT_SECONDS)
    except Unanswered as unanswered:
        progress = min(1, unanswered.seconds / visit.site.settings.search_seconds)
        template = "coach/review_progress.html" if is_htmx(visit.request) else "coach/review_wait.html"
        return page(visit.request, template, progress=progress)
    if is_htmx(visit.request):
        return Response(headers={"HX-Refresh": "true"})
    live = games.latest(visit, saved.deal) if saved.superseded else saved
    return _told(visit, Story(game, found), showing, live)


def _told(visit: Visit, story: Story, showing: Showing, live: SavedGame) -> Response:
    moment = next(iter(story.moments[max(0, showing.moment - 1) :]), None)
    if showing.line == "best":
        film = story.best_film(story.fork if showing.at is None else showing.at)
    else:
        film = story.film((moment.made if moment else 0) if showing.at is None else showing.at)
    query = showing.model_dump(exclude={"at"}, exclude_defaults=True)
    return page(
        visit.request,
        "coach/review.html",
        story=story,
        moment=moment,
        film=film,
        showing=showing,
        query=query,
        live=live,
    )


class PlayOn(BaseModel):
    moves: str  # Those reviewed.
    at: int
    live: str = ""  # The deal's live game: another or none, if the reviewed one was given up.
    revision: int
    better: str = ""
    strategy: str = ""


@router.post("/{game_id}/play-on")
def play_on(visit: CurrentVisit, game_id: str, seen: Annotated[PlayOn, Form()]) -> Response:
    saved, moves = games.get(visit, game_id), tuple(seen.moves.split())
    with visit.site.database.reading() as records:
        kept = store.kept_review(records, saved.id)
    if moves not in (saved.moves, kept):  # To try any others would tell which cards the stock holds.
        raise Stale("This game has moved on since that review, so nothing was changed.")
    reviewed = replace(saved, moves=moves)
    game = games.play_on_from(visit, game_id, (seen.live, seen.revision), reviewed.undo(seen.at).moves)
    with visit.writing() as (records, _):
        store.keep_review(records, game.id, reviewed.moves)
    return notices.leave(
        visit.request,
        f"better.{seen.better}.{game.coach.read_strategy(seen.strategy) or ''}",
        addresses.of_game(game),
    )
