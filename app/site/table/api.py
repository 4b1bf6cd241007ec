"""Starting and playing games."""

from datetime import datetime
from typing import Any, Self

from fastapi import Response
from pydantic import BaseModel, Field, StrictBool, StrictInt

from app.engine.coaching.grades import Grade
from app.engine.deals import read_deal_number
from app.engine.errors import Unreadable
from app.engine.family import Status
from app.engine.game import Deal
from app.engine.rule_set import RuleSet
from app.features.coach import grades
from app.features.ratings import actions as ratings
from app.features.ratings.api import RatingChange
from app.features.ratings.store import Change
from app.games.rule_sets import find_rules
from app.platform.web.api import AID, Body, new_router, reading_the_body
from app.play import actions as game_actions
from app.play import deadlines, history
from app.play.press import Press
from app.play.purposes import terms_of
from app.play.saved_game import SavedGame
from app.play.visit import CurrentVisit, Visit

router = new_router()

_GAMES_A_PAGE = 50


class NewGame(Body):
    """Give at most one of deal, cards, winnable, grade and rated. With none, any shuffle is dealt."""

    rules: str = Field(examples=["accordion", "five-piles"])
    deal: str | StrictInt | None = Field(default=None, examples=["617"])
    cards: str | list[str] | None = None
    winnable: StrictBool | None = None
    grade: Grade | None = Field(default=None, description="For a winnable deal of that grade")
    rated: StrictBool | None = Field(default=None, description="For a strict game that counts in the rating")


class Revision(Body):
    revision: int = Field(description="The game's revision as last seen")

    def press(self, game_id: str) -> Press:
        return Press(game=game_id, **self.model_dump())


class Undo(Revision):
    to: int | None = Field(default=None, description="How many moves to keep; all but one by default")


class NewMove(Revision):
    move: str = Field(examples=["7H-7S", "KD", "deal"])


class Sweeper(Body):
    sweeper: str | StrictInt | None = Field(description="A rank, or null for none", examples=["7"])


class ListedGame(BaseModel):
    """A game without its cards."""

    id: str
    rules: str
    deal: str | None = Field(description="Null for typed cards, and until a strict game is over")
    revision: int
    status: Status
    score: int
    aid: str = AID
    finish: str | None = Field(description="The id of the replay, while the game stands at its end")
    deadline: datetime | None = Field(description="When a strict game is scored as it stands")
    rated: bool
    rating: RatingChange | None = Field(description="Null until a rated game has been worked out")


class GameState(ListedGame):
    piles: list[list[str]] = Field(description="Each with its bottom card first")
    reserve: list[str]
    stock: int
    moves: list[str]
    legal_moves: list[str]
    sweeper: str | None = Field(description="The rank that the player has marked")

    @classmethod
    def of(cls, game: SavedGame, change: Change | None = None) -> Self:
        table = game.position.table
        return cls(
            **_listed(game, change),
            piles=[list(pile) for pile in table.piles],
            reserve=list(table.reserve),
            stock=table.stock,
            moves=list(game.moves),
            legal_moves=[] if game.outcome.is_over else list(game.position.moves),
            sweeper=game.strategy,
        )


class Games(BaseModel):
    games: list[ListedGame]
    next: str | None = Field(description="The `before` of the next page")


def _listed(game: SavedGame, change: Change | None) -> dict[str, Any]:
    return {
        "id": game.id,
        "rules": game.deal.rules.name,
        "deal": str(game.deal.number) if game.deal.number and terms_of(game).shows_number else None,
        "revision": game.revision,
        "status": game.outcome.status,
        "score": game.outcome.score,
        "aid": game.aid.label,
        "finish": game.finish_id,
        "deadline": game.deadline,
        "rated": ratings.is_rated(game),
        "rating": RatingChange.of(change),
    }


def _shown(visit: Visit, game: SavedGame) -> GameState:
    """The game with its rating, for any answer but a move's."""
    return GameState.of(game, ratings.changes(visit, [game]).get(game.id))


@router.post(
    "/games", status_code=201, responses={200: {"model": GameState, "description": "A rated game under way"}}
)
def new_game(visit: CurrentVisit, body: NewGame, response: Response) -> GameState:
    rules = _requested_rules(body)
    if not body.rated:
        return _shown(visit, game_actions.begin(visit, _requested_deal(visit, rules, body)))
    game, is_new = ratings.begin(visit, rules)
    response.status_code = 201 if is_new else 200
    return GameState.of(game)


@router.get("/games")
def list_games(visit: CurrentVisit, before: str = "") -> Games:
    """The player's games, the newest first."""
    deadlines.catch_up_player(visit)
    with visit.reading() as (records, player):
        found = history.every_game(records, player, _GAMES_A_PAGE + 1, before)
    listed = found[:_GAMES_A_PAGE]
    changes = ratings.changes(visit, listed)
    return Games(
        games=[ListedGame(**_listed(game, changes.get(game.id))) for game in listed],
        next=listed[-1].id if len(found) > len(listed) else None,
    )


@router.get("/games/{id}")
def get_game(visit: CurrentVisit, id: str) -> GameState:
    return _shown(visit, game_actions.get_even_if_sealed(visit, id))


@router.post("/games/{id}/moves")
async def move(visit: CurrentVisit, id: str, body: NewMove) -> GameState:
    return GameState.of(await game_actions.move(visit, body.press(id)))


@router.post("/games/{id}/undo")
async def undo(visit: CurrentVisit, id: str, body: Undo) -> GameState:
    return GameState.of(await game_actions.undo(visit, body.press(id)))


@router.post("/games/{id}/redo")
async def redo(visit: CurrentVisit, id: str, body: Revision) -> GameState:
    return GameState.of(await game_actions.redo(visit, body.press(id)))


@router.put("/games/{id}/sweeper")
def mark_sweeper(visit: CurrentVisit, id: str, body: Sweeper) -> GameState:
    """Marks the rank by which the coach judges moves. It does not count as aid."""
    game = game_actions.mark_strategy(
        visit, Press(game=id, strategy="" if body.sweeper is None else str(body.sweeper))
    )
    return _shown(visit, game)


@router.post("/games/{id}/resign")
def resign(visit: CurrentVisit, id: str, body: Revision) -> GameState:
    """Gives up a strict game, which is scored as it stands."""
    return _shown(visit, game_actions.resign(visit, body.press(id)))


def _requested_rules(body: NewGame) -> RuleSet:
    with reading_the_body():
        rules = (ratings.find_rated_rules if body.rated else find_rules)(body.rules)
    ways = body.deal is not None, body.cards is not None, body.winnable, body.grade, body.rated
    if sum(map(bool, ways)) > 1:
        raise Unreadable("Give only one of deal, cards, winnable, grade and rated.")
    return rules


def _requested_deal(visit: Visit, rules: RuleSet, body: NewGame) -> Deal:
    if body.deal is not None:
        return Deal.numbered(rules, read_deal_number(str(body.deal)))
    if isinstance(body.cards, list) and not all(card.strip() for card in body.cards):
        raise Unreadable("One item of “cards” is empty. Fill it in or take it out.")
    if body.cards is not None:
        return Deal.typed(rules, body.cards if isinstance(body.cards, str) else "\n".join(body.cards))
    if body.grade:
        return grades.new_deal(visit, rules, body.grade)
    return game_actions.new_deal(visit, rules, winnable=bool(body.winnable))
