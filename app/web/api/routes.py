"""Routes under /api/v1."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.game import Deal, Game
from app.rules.deals import read_deal_number
from app.rules.errors import NotFound, Unreadable
from app.rules.rule_sets import find_rules
from app.web.actions import account, coach, days, games, rankings
from app.web.api import models
from app.web.api.models import GameState
from app.web.visit import CurrentVisit, Visit

_ERRORS = {
    403: "A write from another site",
    404: "No such thing, or another player's game",
    409: "A stale revision",
    413: "The body is too large",
    422: "Unreadable input, or an illegal move",
    429: "Too fast; see Retry-After",
    503: "The solver or the database is busy; see Retry-After",
}

router = APIRouter(
    prefix="/api/v1",
    responses={status: {"model": models.Error, "description": words} for status, words in _ERRORS.items()},
    generate_unique_id_function=lambda route: route.name,
)


@router.post("/games", status_code=201)
def new_game(visit: CurrentVisit, body: models.NewGame) -> GameState:
    return GameState.of(games.begin(visit, _requested_deal(visit, body)))


@router.get("/games/{id}")
def get_game(visit: CurrentVisit, id: str) -> GameState:
    return GameState.of(games.get(visit, id))


@router.post("/games/{id}/moves")
def move(visit: CurrentVisit, id: str, body: models.NewMove) -> GameState:
    return GameState.of(games.advance(visit, id, body.revision, lambda game: game.play(body.move)))


@router.post("/games/{id}/undo")
def undo(visit: CurrentVisit, id: str, body: models.Undo) -> GameState:
    def step(game: Game) -> Game:
        return game.undo() if body.to is None else game.rewind(body.to)

    return GameState.of(games.advance(visit, id, body.revision, step))


@router.post("/games/{id}/redo")
def redo(visit: CurrentVisit, id: str, body: models.Revision) -> GameState:
    return GameState.of(games.advance(visit, id, body.revision, Game.redo))


@router.post("/games/{id}/hint")
def hint(visit: CurrentVisit, id: str) -> models.HintAnswer:
    """Sets the aid of every game with these cards to solver."""
    found = coach.hint(visit, games.get(visit, id))
    return models.HintAnswer(verdict=found.verdict, move=found.move)


@router.post("/games/{id}/chances")
def chances(visit: CurrentVisit, id: str) -> models.ChancesAnswer:
    """Can I still win? Sets the aid of every game with these cards to solver."""
    found = coach.chances(visit, games.get(visit, id).game)
    return models.ChancesAnswer(verdict=found.verdict, last_winnable=found.last_winnable)


@router.post("/games/{id}/review")
def review(visit: CurrentVisit, id: str) -> models.ReviewAnswer:
    """Sets the aid of every game with these cards to solver."""
    found = coach.finished_review(visit, games.get(visit, id).game)
    return models.ReviewAnswer(
        best=found.best, turning_point=found.turning_point, line=list(found.line), proved=found.proved
    )


@router.put("/me")
def set_name(visit: CurrentVisit, body: models.Name) -> models.Name:
    return models.Name(name=account.rename(visit, body.name).name)


@router.get("/leaderboard/{rules}")
def leaderboard(
    visit: CurrentVisit,
    rules: str,
    deal: Annotated[str, Query(description="A deal number; all deals by default")] = "",
    period: Annotated[str, Query(description="today, week or all")] = "all",
    aid: Annotated[str, Query(description="The most help allowed: none, undo or solver")] = "undo",
) -> models.Leaderboard:
    ranking = rankings.ranking(visit, rankings.read_board(visit, rules, deal, period, aid))
    return models.Leaderboard(entries=[models.BoardEntry.of(entry) for entry in ranking.entries])


@router.get("/daily/{rules}")
def daily(
    visit: CurrentVisit,
    rules: str,
    date: Annotated[str, Query(description="YYYY-MM-DD; today by default")] = "",
) -> models.Daily:
    rule_set, day = days.find_daily_rules(rules), days.read_day(date, visit.today)
    return models.Daily(date=day, deal=str(days.deal_of(visit, rule_set, day).number))


def _requested_deal(visit: Visit, body: models.NewGame) -> Deal:
    try:
        rules = find_rules(body.rules)
    except NotFound as refusal:
        raise Unreadable(str(refusal)) from None  # The address is right; the body is not.
    if (body.deal is not None) + (body.cards is not None) + bool(body.winnable) > 1:
        raise Unreadable("Give only one of deal, cards and winnable.")
    if body.deal is not None:
        return Deal.numbered(rules, read_deal_number(str(body.deal)))
    if body.cards is not None:
        return Deal.typed(rules, body.cards if isinstance(body.cards, str) else " ".join(body.cards))
    return games.new_deal(visit, rules, winnable=bool(body.winnable))
