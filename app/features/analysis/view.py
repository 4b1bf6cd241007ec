"""Answers with the analysis board. The position is drawn at once, and its chances follow by themselves."""

from contextlib import suppress
from dataclasses import dataclass, replace

from fastapi import Response

from app.engine.coaching.analysis import Analysis, Judgement
from app.engine.errors import Busy, NotFound, Refusal
from app.engine.game import Game
from app.features.analysis.place import Place
from app.features.analysis.shown_review import ShownReview
from app.features.coach import actions as coach
from app.features.coach import store
from app.features.practice import store as practice
from app.platform.rates import TooFast
from app.platform.web.errors import problem_of
from app.platform.web.rendering import is_htmx
from app.play import actions as game_actions
from app.play.felt_markup import Felt
from app.play.pages import page
from app.play.purposes import NotAllowed
from app.play.saved_game import SavedGame
from app.play.visit import Visit

_MOMENT_SECONDS = 0.5


@dataclass(frozen=True)
class ShownChances:
    analysis: Analysis | None  # None under rules that have no chance.
    judged: Judgement | None = None  # The move that the coach comments on.
    made: int = 0  # Moves before that one.
    strategy: str | None = None  # The one that the move was judged by.


@dataclass(frozen=True)
class OwnGame:
    """The reviewed game, when it is the viewer's."""

    saved: SavedGame
    kept: Game | None  # The game as it was before the last "Try again from here".
    has_practice: bool

    def may_go_back_to(self, place: Place) -> bool:
        is_earlier = place.is_in_game and place.next_move is not None
        return is_earlier and place.played in (self.saved.moves, self.kept and self.kept.moves)


def show(
    visit: Visit, wanted: Place, *, picked: str = "", refusal: Refusal | None = None, solves: bool = False
) -> Response:
    live = game_actions.latest(visit, wanted.deal)
    place = in_sight(wanted, live)
    review = None
    if place.played:
        review = ShownReview(place.reviewed, visit.answer(coach.review_search(visit, place.reviewed)))
    solution = coach.best_line(visit, place.game) if solves else None
    mistake = review.mistake_after(len(place.moves)) if review and place.is_in_game and not solution else None
    felt = Felt(
        place.game,
        playable=not place.game.outcome.is_over,
        shown_move=solution.moves[0] if solution else place.next_move,
        better_move=mistake.better if mistake else None,
        picked=picked,
    )
    felt.mark_also(place.game.strategy, mistake.reason if mistake else None)
    shows_chances = place.shows_figures or not mistake  # A mistake has its own comment.
    return page(
        visit,
        "analysis/fragment.html" if is_htmx(visit.request) else "analysis/page.html",
        problem_of(refusal).status if refusal else 200,
        place=place,
        withheld=wanted.peeking(live.id) if place != wanted else None,
        felt=felt,
        review=review,
        mistake=mistake,
        solution=solution,
        shows_chances=shows_chances,
        chances=_chances_if_soon(visit, place) if shows_chances and not is_htmx(visit.request) else None,
        own=_own_game(visit, place),
        live=live,
        refusal=refusal,
    )


def in_sight(place: Place, live: SavedGame) -> Place:
    """Stops short of any card that the player's game under way has yet to turn up, until they ask."""
    if not live.id or live.outcome.is_over or place.peek == live.id or not (hidden := set(live.unseen)):
        return place
    if not hidden.issubset(place.reviewed.unseen):
        place = replace(place, played=())
    while not hidden.issubset(place.game.unseen):
        place = replace(place, moves=place.moves[:-1], ahead=(), point=None)
    return place


def chances(visit: Visit, place: Place, patience: float | None = None) -> ShownChances:
    """Comments on a poor move that was just tried, or else on the game's next move, or else the best."""
    made = len(place.moves)
    analysis = _analysis(visit, place.game, patience)
    if analysis and made and not (place.is_in_game or place.ahead or place.point):
        earlier = _analysis(visit, place.game_after(made - 1), patience)
        if earlier and not (tried := earlier.of(place.moves[-1])).is_good:
            return ShownChances(analysis, tried, made - 1, earlier.strategy)
    if analysis and analysis.moves and not place.ahead:
        judged = analysis.of(place.next_move or analysis.moves[0].move)
        return ShownChances(analysis, judged, made, analysis.strategy)
    return ShownChances(analysis)


def _chances_if_soon(visit: Visit, place: Place) -> ShownChances | None:
    with suppress(Busy, TooFast):
        return chances(visit, place, _MOMENT_SECONDS)
    return None


def _analysis(visit: Visit, game: Game, patience: float | None = None) -> Analysis | None:
    return visit.answer(coach.analysis_search(game), patience)


def _own_game(visit: Visit, place: Place) -> OwnGame | None:
    with suppress(NotFound, NotAllowed):
        if place.game_id and (saved := game_actions.get(visit, place.game_id)).deal == place.deal:
            with visit.site.database.reading() as records:
                return OwnGame(
                    saved, store.kept_review(records, saved), practice.has_due(records, saved.id, visit.now)
                )
    return None
