"""Making, joining, starting and following races."""

from typing import Literal, Self

from pydantic import BaseModel, Field

from app.engine.family import Status
from app.features.races import actions, lobby, store
from app.features.races.race import Race, RaceStatus
from app.games.rule_sets import find_rules
from app.platform.web.api import Body, new_router, reading_the_body
from app.play.players.store import Player
from app.play.visit import CurrentVisit, Visit

router = new_router()


class NewRace(Body):
    rules: str = Field(examples=["accordion", "five-piles"])


class RacerState(BaseModel):
    name: str
    score: int | None = Field(description="Null until the cards show")
    status: Status | Literal["waiting"] = Field(description="That of their game, once the cards show")
    rank: int | None = Field(description="As things stand; null until the cards show")


class RaceState(BaseModel):
    id: str
    rules: str
    status: RaceStatus
    game: str | None = Field(description="The id of the asker's game, null until the cards show")
    players: list[RacerState] = Field(description="The host first, and once the cards show, the leader")

    @classmethod
    def of(cls, race: Race, player: Player | None) -> Self:
        own = store.own_racer(race, player)
        return cls(
            id=race.id,
            rules=race.rules.name,
            status=race.status,
            game=own.game.id if own.game else None,
            players=[
                RacerState(
                    name=racer.name_for(own),
                    score=racer.score,
                    status=racer.game.outcome.status if racer.game else "waiting",
                    rank=rank if racer.game else None,
                )
                for rank, racer in race.standings
            ],
        )


@router.post("/races", status_code=201)
def create_race(visit: CurrentVisit, body: NewRace) -> RaceState:
    with reading_the_body():
        rules = find_rules(body.rules)
    with visit.writing_as_player() as (records, player):
        return RaceState.of(lobby.create(records, player, rules, visit.now), player)


@router.post("/races/{id}/join")
def join_race(visit: CurrentVisit, id: str) -> RaceState:
    with visit.writing_as_player() as (records, player):
        lobby.join(records, player, id, visit.now)
    return _state(visit, id)


@router.post("/races/{id}/start")
def start_race(visit: CurrentVisit, id: str) -> RaceState:
    with visit.writing() as (records, player):
        lobby.start(records, player, id, visit.now)
    return _state(visit, id)


@router.get("/races/{id}")
def get_race(visit: CurrentVisit, id: str) -> RaceState:
    return _state(visit, id)


def _state(visit: Visit, race_id: str) -> RaceState:
    race, player = actions.look(visit, race_id)
    return RaceState.of(race, player)
