"""The terms of a rated game, the line in its result, and the list."""

from fastapi import APIRouter, Response

from app.features.ratings import actions, store
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import addresses
from app.play.pages import page
from app.play.players import namesakes
from app.play.visit import CurrentVisit

router = APIRouter()


@router.get("/rated/{rules}")
def terms(visit: CurrentVisit, rules: str) -> Response:
    rule_set = actions.find_rated_rules(rules)
    own = actions.own_ratings(visit)[rule_set]
    with visit.reading() as (records, player):
        game = store.under_way(records, player, rule_set)
    return page(visit, "ratings/terms.html", rules=rule_set, own=own, game=game, now=visit.now)


@router.post("/rated/{rules}")
def begin(visit: CurrentVisit, rules: str) -> Response:
    game, _ = actions.begin(visit, actions.find_rated_rules(rules))
    return redirect(visit.request, addresses.of_game(game))


@router.get("/table/rating")
def change(visit: CurrentVisit, game: str) -> Response:
    """The part of a result that needs the crowd, and so follows the last move."""
    played = game_actions.get(visit, game)
    found = actions.changes(visit, [played])
    shown = {"change": found.get(played.id), "counts": played.id in found, "again": True}
    return page(visit, "ratings/change.html", 200, game=played, **shown)


@router.get("/ratings/{rules}")
def ratings(visit: CurrentVisit, rules: str) -> Response:
    rule_set = actions.find_rated_rules(rules)
    own = actions.own_ratings(visit)[rule_set]
    with visit.reading() as (records, player):
        entries = store.top(records, rule_set, visit.now)
    tags = namesakes.tags({entry.player_id: entry.name for entry in entries})
    return page(
        visit, "ratings/list.html", rules=rule_set, entries=entries, tags=tags, own=own, player=player
    )
