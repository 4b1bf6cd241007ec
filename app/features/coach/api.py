"""The coach's API. It never asks first: every answer about a game counts as aid."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from pydantic import BaseModel, Field, StrictBool, StrictInt

from app.engine.coaching.analysis import Judgement
from app.engine.coaching.grades import Grade
from app.engine.coaching.hints import Hint
from app.engine.coaching.mistakes import Mistake
from app.engine.deals import read_deal_number
from app.engine.errors import Unreadable
from app.engine.game import Deal, Game
from app.engine.solving.solver import Verdict
from app.features.coach import actions, grades
from app.games.rule_sets import find_rules
from app.platform.web.api import Body, new_router
from app.platform.web.words import written
from app.play import actions as game_actions
from app.play.saved_game import SavedGame
from app.play.visit import CurrentVisit

router = new_router()

Answer = TypeVar("Answer", bound=BaseModel)

_CHANCE = Field(description="A practised player's chance of winning, 0 to 1; null under some house rules")
_EXPECTED = Field(description="The mean score that practised players end with; null where chance is")


class ReviewQuestion(Body):
    sweeper: str | StrictInt | None = Field(
        default=None, description="By default, the game's", examples=["7"]
    )

    def about(self, game: SavedGame) -> SavedGame:
        """The game, with the sweeper to go by."""
        # A game that has no sweepers ignores a rank, but still refuses anything else.
        rank = find_rules("accordion").strategies.read("" if self.sweeper is None else str(self.sweeper))
        strategy = game.deal.rules.strategies.read(rank)
        return replace(game, strategy=strategy, past_strategies=()) if strategy else game


class AnalysisQuestion(ReviewQuestion):
    at: StrictInt | None = Field(default=None, description="After how many moves; all by default")


class HintQuestion(ReviewQuestion):
    peek: StrictBool | None = Field(default=True, description="False for advice that does not see the stock")


class Why(BaseModel):
    code: str
    message: str = Field(description="A sentence for a person")
    cards: list[str] = Field(description="The cards in sight that it is about, before the move")
    line: list[str] = Field(description="Legal moves that show its point, from before the move")


class HintAnswer(BaseModel):
    verdict: Verdict
    move: str | None = Field(description="Null when the game is over")
    chance: float | None = _CHANCE
    sweeper: str | None = Field(description="The rank that the hint saves; null outside Accordion")
    reason: Why | None = Field(description="Null when the game is over")


class MistakeAnswer(BaseModel):
    move: int = Field(description="Its number, from 1")
    played: str
    better: str
    before: float
    after: float = Field(description="The chance after the move, before any card that it dealt was seen")
    cost: float = Field(
        description="The expected score after the move played, less that after the better move"
    )
    reason: Why


class DealAnswer(BaseModel):
    deal: str
    chance: float | None = _CHANCE
    grade: Grade | None
    par: int | None = Field(description="The median score of model players from careless to expert")


class MoveAnswer(BaseModel):
    move: str
    chance: float | None = _CHANCE
    expected: float | None = _EXPECTED
    reason: Why | None = Field(description="For a good move, or against a poor one; null with no chance")


class AnalysisAnswer(BaseModel):
    chance: float | None = _CHANCE
    expected: float | None = _EXPECTED
    sweeper: str | None = Field(description="The rank that the chances go by; null outside Accordion")
    moves: list[MoveAnswer] = Field(description="Every legal move, the highest chance first")


class ChancesAnswer(BaseModel):
    verdict: Verdict
    last_winnable: int | None = Field(description="How many moves to keep to have a game that can be won")


class ReviewAnswer(BaseModel):
    best: int = Field(description="The best score that the deal allows")
    turning_point: int | None = Field(description="The number, from 1, of the move that put it out of reach")
    line: list[str] = Field(description="Reaches best from just before that move")
    proved: bool = Field(description="False when the search ran out of time")
    chances: list[float] | None = Field(description="For the start and after each move; null with no chance")
    mistakes: list[MistakeAnswer] = Field(description="At most three, the costliest first")


@router.post("/games/{id}/hint")
def hint(visit: CurrentVisit, id: str, body: HintQuestion | None = None) -> HintAnswer:
    """Sets the aid of every game with these cards to solver."""
    game, body = game_actions.get(visit, id), body or HintQuestion()
    found = actions.hint(visit, body.about(game), peek=body.peek is not False)
    return _explained(HintAnswer, found, game, sweeper=found.strategy)


@router.post("/games/{id}/chances")
def chances(visit: CurrentVisit, id: str) -> ChancesAnswer:
    """Can I still win? Sets the aid of every game with these cards to solver."""
    game = game_actions.get(visit, id)
    found = actions.chances(visit, game)
    return ChancesAnswer(verdict=found.verdict, last_winnable=found.last_winnable)


@router.post("/games/{id}/review")
def review(visit: CurrentVisit, id: str, body: ReviewQuestion | None = None) -> ReviewAnswer:
    """Sets the aid of every game with these cards to solver."""
    game = game_actions.get(visit, id)
    search = actions.review_search(visit, (body or ReviewQuestion()).about(game))
    found = actions.as_help(visit, game, search)
    by_chance = found.by_chance
    return ReviewAnswer(
        best=found.best,
        turning_point=found.turning_point,
        line=list(found.line),
        proved=found.proved,
        chances=list(by_chance.chances) if by_chance else None,
        mistakes=[_explained(MistakeAnswer, each, game) for each in by_chance.mistakes] if by_chance else [],
    )


@router.post("/games/{id}/analysis")
def analysis(visit: CurrentVisit, id: str, body: AnalysisQuestion | None = None) -> AnalysisAnswer:
    """Never looks at the stock. Sets the aid of every game with these cards to solver."""
    saved, body = game_actions.get(visit, id), body or AnalysisQuestion()
    if body.at is not None and not 0 <= body.at <= len(saved.moves):
        raise Unreadable(f"“at” must be from 0 to {len(saved.moves)}, the number of moves in this game.")
    game = body.about(saved).at(len(saved.moves) if body.at is None else body.at)
    found = actions.as_help(visit, game, actions.analysis_search(game))
    if found is None:
        unjudged = partial(MoveAnswer, chance=None, expected=None, reason=None)
        moves = [unjudged(move=move) for move in game.position.moves]
        return AnalysisAnswer(chance=None, expected=None, sweeper=game.strategy, moves=moves)
    likeliest_first = sorted(found.moves, key=lambda each: -each.chance)
    moves = [_explained(MoveAnswer, each, game) for each in likeliest_first]
    return AnalysisAnswer(chance=found.chance, expected=found.expected, sweeper=found.strategy, moves=moves)


@router.get("/deals/{rules}/{deal}")
def graded_deal(visit: CurrentVisit, rules: str, deal: str) -> DealAnswer:
    """How easy this deal is for the model players. Asking does not count as aid."""
    number = read_deal_number(deal)
    chance, grade, par = grades.grade(visit, Deal.numbered(find_rules(rules), number)) or (None, None, None)
    return DealAnswer(deal=str(number), chance=chance, grade=grade, par=par)


def _explained(model: type[Answer], found: Hint | Mistake | Judgement, game: Game, **more: object) -> Answer:
    """The answer that has those of its fields which the model names, with its reason in words."""
    why = None
    if reason := found.reason:
        message = written().say(reason, game.family)
        why = Why(code=reason.code, message=message, cards=list(reason.cards), line=list(reason.line))
    return model.model_validate(vars(found) | more | {"reason": why})
