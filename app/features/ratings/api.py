"""Ratings."""

from typing import Self

from pydantic import BaseModel, Field

from app.features.ratings import actions, scoring, store
from app.features.ratings.store import Change, Rating
from app.platform.web.api import new_router
from app.play.visit import CurrentVisit

router = new_router()


class RatingChange(BaseModel):
    before: int
    after: int
    beat: float = Field(description="The share of the crowd's games that the score beat; a tie counts half")

    @classmethod
    def of(cls, change: Change | None) -> Self | None:
        return cls(before=change.before, after=change.form.rating, beat=change.beat) if change else None


class OwnRating(BaseModel):
    rating: int
    games: int
    provisional: bool

    @classmethod
    def of(cls, own: Rating | None) -> Self | None:
        if own is None:
            return None
        return cls(rating=own.form.rating, games=own.form.games, provisional=own.form.is_provisional)


class RatingEntry(BaseModel):
    rank: int
    name: str
    rating: int
    games: int


class Ratings(BaseModel):
    entries: list[RatingEntry]


@router.get("/ratings/{rules}")
def ratings(visit: CurrentVisit, rules: str) -> Ratings:
    rule_set = actions.find_rated_rules(rules)
    scoring.catch_up_player(visit)
    with visit.site.database.reading() as records:
        top = store.top(records, rule_set, visit.now)
    return Ratings(
        entries=[
            RatingEntry(rank=rank, name=name, rating=form.rating, games=form.games)
            for rank, _, name, form in top
        ]
    )
