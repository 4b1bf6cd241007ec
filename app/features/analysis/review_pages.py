"""The review of a player's own game, which opens the analysis board at its costliest mistake."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from app.engine.errors import Stale
from app.engine.sentence import Sentence
from app.features.analysis import view
from app.features.analysis.place import Place
from app.features.analysis.shown_review import ShownReview
from app.features.coach import actions as coach
from app.features.coach import store
from app.features.practice import actions as practice
from app.platform.searches.answers import Unanswered
from app.platform.web import notices
from app.platform.web.rendering import is_htmx
from app.play import actions as game_actions
from app.play import addresses, consent
from app.play.pages import page
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/review")

_MOMENT_SECONDS = 1.5


@router.get("/{game_id}")
def review(
    visit: CurrentVisit,
    game_id: str,
    of: Literal["kept", "now"] | None = None,
    moment: int = 1,
    at: int | None = None,
) -> Response:
    """After "Try again from here", this shows the earlier game (`kept`) until the new try is over."""
    saved = game_actions.get(visit, game_id)
    consent.before_showing(visit, saved.deal)
    with visit.site.database.reading() as records:
        kept = store.kept_review(records, saved)
    is_kept = of == "kept" or (of is None and not saved.outcome.is_over)
    place = Place.reviewing(kept if kept and is_kept else saved, saved.id)
    try:
        found = visit.answer(coach.review_search(visit, place.reviewed), _MOMENT_SECONDS)
    except Unanswered as unanswered:
        progress = min(1, unanswered.seconds / visit.site.settings.search_seconds)
        template = "analysis/review_progress.html" if is_htmx(visit.request) else "analysis/review_wait.html"
        return page(visit, template, progress=progress)
    if is_htmx(visit.request):
        return Response(headers={"HX-Refresh": "true"})
    if found.by_chance:
        practice.keep_mistakes(visit, saved.id, place.reviewed, found.by_chance.mistakes)
    if at is None:
        mistakes = ShownReview(place.reviewed, found).mistakes[max(0, moment - 1) :]
        at = mistakes[0].move - 1 if mistakes else len(place.played)
    return view.show(visit, place.in_game(at))


class PlayOn(BaseModel):
    moves: str  # Those reviewed.
    at: int
    live: str = ""  # The deal's present game. If the reviewed one was given up, it is another or none.
    revision: int
    better: str = ""


@router.post("/{game_id}/play-on")
def play_on(visit: CurrentVisit, game_id: str, seen: Annotated[PlayOn, Form()]) -> Response:
    saved, moves = game_actions.get(visit, game_id), tuple(seen.moves.split())
    with visit.site.database.reading() as records:
        kept = store.kept_review(records, saved)
    reviewed = next((game for game in (saved, kept) if game and game.moves == moves), None)
    if reviewed is None:  # To try any other moves would tell which cards the stock holds.
        raise Stale(Sentence("This game has moved on since that review, so nothing was changed."))
    moment = replace(reviewed.undo(seen.at), strategy=reviewed.at(seen.at).strategy)
    game = game_actions.play_on_from(visit, saved, (seen.live, seen.revision), moment)
    with visit.writing() as (records, _):
        store.keep_review(records, game.id, reviewed)
    return notices.leave(visit.request, f"better.{seen.better}", addresses.of_game(game))
