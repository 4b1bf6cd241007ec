"""Challenges: a finish's deal with its score to beat, and afterwards the two games side by side."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.game import Game
from app.engine.purpose import Purpose
from app.engine.reason import Reason
from app.features.challenges import actions, store
from app.features.challenges.store import TakenChallenge
from app.features.daily import notes, stakes
from app.features.daily.dates import day_of
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import addresses, consent, finishes
from app.play.felt_markup import Felt
from app.play.finishes import Finish
from app.play.notes import Note
from app.play.pages import page
from app.play.table_view import TableView
from app.play.visit import CurrentVisit, Visit

router = APIRouter()

_TAKERS_LISTED = 30


def open_challenge(visit: Visit, finish_id: str) -> TableView | Response:
    """The table itself, unless the visitor has a game of these cards that is no reply to this."""
    with visit.reading() as (records, player):
        challenge = finishes.get(records, finish_id)
        name = finishes.name_of(records, challenge.player_id, player)
        is_taken_up = player is not None and store.has_taken_up(records, player, challenge)
    game = game_actions.latest(visit, challenge.game.deal, Purpose("challenge", challenge.id))
    if game.id and not is_taken_up:
        return _overview(visit, challenge, name)
    note = notes.on_opening(visit, replace(game, purpose=challenge.game.purpose))
    if not note and not game.moves and day_of(challenge.game) and stakes.day_at_stake(visit, game.deal):
        note = Note(Reason("uses_up_the_day", rules=game.deal.rules), "plain")
    extra = {"challenge": challenge, "name": name, "player": player}
    return TableView(game, note, template="challenges/table.html", extra=extra)


@router.get("/me/challenges")
def all_challenges(visit: CurrentVisit, after: str = "") -> Response:
    with visit.reading() as (records, player):
        listed = store.page_of(records, player, _TAKERS_LISTED, after)
    return page(visit, "challenges/all.html", listed=listed)


@router.post("/challenge/{finish_id}")
def take_up(visit: CurrentVisit, finish_id: str, player_name: Annotated[str, Form()] = "") -> Response:
    return redirect(visit.request, addresses.of_challenge(actions.take_up(visit, finish_id, player_name)))


@router.get("/challenge/{finish_id}/against/{reply_id}")
def compare(visit: CurrentVisit, finish_id: str, reply_id: str, moves: bool = False) -> Response:
    taken = actions.comparison(visit, finish_id, reply_id)
    if moves:
        consent.before_showing(visit, taken.challenge.game.deal)
    shown = {
        "tags": store.name_tags([taken]),
        "shows_moves": moves,
        "felt": _parting(taken) if moves else None,
    }
    return page(visit, "challenges/comparison.html", 200, taken=taken, **shown)


@router.post("/challenge/{finish_id}/against/{reply_id}/answer")
def answer(visit: CurrentVisit, finish_id: str, reply_id: str) -> Response:
    taken = actions.comparison(visit, finish_id, reply_id)
    return notices.leave(visit.request, "answering", addresses.of_deal(actions.answer(visit, taken)))


def _overview(visit: Visit, challenge: Finish, name: str) -> Response:
    with visit.reading() as (records, player):
        sender = player if player and player.id == challenge.player_id else None
        taken = store.of_challenge(records, sender, challenge, _TAKERS_LISTED) if sender else []
        taker_count = store.count_takers(records, challenge)
    return page(
        visit,
        "challenges/overview.html",
        challenge=challenge,
        name=name,
        player=player,
        is_sender=sender is not None,
        taken_up=taken,
        tags=store.name_tags(taken),
        taker_count=taker_count,
        felt=Felt(Game(challenge.game.deal), playable=False),
    )


def _parting(taken: TakenChallenge) -> Felt | None:
    """The last table that both games share, with each one's next move marked."""
    count, own, rivals = taken.parted_after, taken.own.finish, taken.rival.finish
    if count is None or own is None or rivals is None:
        return None
    shared = Game(own.game.deal, own.game.moves[:count])
    return Felt(
        shared, playable=False, shown_move=own.game.moves[count], better_move=rivals.game.moves[count]
    )
