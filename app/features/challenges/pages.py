"""A shared deal's table, and afterwards the two games side by side."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.game import Game
from app.engine.purpose import Purpose
from app.engine.reason import Reason
from app.features.challenges import links, store
from app.features.challenges.match import Link, Match
from app.features.daily import notes, stakes
from app.features.daily.dates import day_of
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import addresses, asking_name, consent, finishes
from app.play.felt_markup import Felt
from app.play.notes import Note
from app.play.pages import page
from app.play.players import shared
from app.play.table_view import TableView
from app.play.visit import CurrentVisit, Visit

router = APIRouter()

_MATCHES_A_PAGE = 30


def open_link(visit: Visit, link_id: str) -> TableView | Response:
    """The table itself, unless the visitor sent the link, or came to these cards another way."""
    with visit.reading() as (records, player):
        link = links.with_best(records, links.get(records, link_id))
        name = finishes.name_of(records, link.sender_id, player)
        is_sender = player is not None and player.id == link.sender_id
        match = store.taken_by(records, player, link) if player and not is_sender else None
    game = game_actions.latest(visit, link.game.deal, Purpose("challenge", link.id))
    if is_sender or (game.id and not match):
        return _overview(visit, link, name, is_sender)
    note = notes.on_opening(visit, replace(game, purpose=link.game.purpose))
    if not note and not game.moves and day_of(link.game) and stakes.day_at_stake(visit, game.deal):
        note = Note(Reason("uses_up_the_day", rules=game.deal.rules), "plain")
    extra = {"link": match.link if match else link, "name": name}
    return TableView(game, note, template="challenges/table.html", extra=extra)


@router.get("/me/challenges")
def all_matches(visit: CurrentVisit, after: str = "") -> Response:
    with visit.reading() as (records, player):
        listed = store.page_of(records, player, _MATCHES_A_PAGE, after)
    return page(visit, "challenges/all.html", listed=listed)


@router.post("/challenge/{link_id}")
def take_up(visit: CurrentVisit, link_id: str, player_name: Annotated[str, Form()] = "") -> Response:
    with asking_name.writing_as(visit, player_name) as (records, player):
        links.take_up(records, player, link_id, visit.now)
    return redirect(visit.request, addresses.of_shared(link_id))


@router.get("/challenge/{link_id}/against/{reply_id}")
def compare(visit: CurrentVisit, link_id: str, reply_id: str, moves: bool = False) -> Response:
    with visit.reading() as (records, player):
        match = store.between(records, player, link_id, reply_id)
    if moves:
        consent.before_showing(visit, match.link.game.deal)
    felt = _parting(match) if moves else None
    return page(visit, "challenges/comparison.html", match=match, shows_moves=moves, felt=felt)


@router.post("/challenge/{link_id}/against/{reply_id}/answer")
def answer(visit: CurrentVisit, link_id: str, reply_id: str) -> Response:
    """Deals new cards, whose finish the rival will find under Friends."""
    with visit.reading() as (records, player):
        rules = store.between(records, player, link_id, reply_id).link.game.deal.rules
    number = game_actions.new_deal(visit, rules, winnable=rules.hides_cards).number
    assert number, "a new deal is numbered"
    with visit.writing() as (records, player):
        shared.hold(records)
        deal = links.answer(records, store.between(records, player, link_id, reply_id), number)
    return notices.leave(visit.request, "answering", addresses.of_deal(deal))


def _overview(visit: Visit, link: Link, name: str, is_sender: bool) -> Response:
    with visit.reading() as (records, player):
        matches = (
            store.on_cards(records, player, link.game.deal, _MATCHES_A_PAGE) if player and is_sender else []
        )
        taker_count = store.count_takers(records, link)
    shown = {
        "link": link,
        "name": name,
        "is_sender": is_sender,
        "matches": matches,
        "taker_count": taker_count,
    }
    return page(
        visit, "challenges/overview.html", 200, player=player, felt=Felt(link.game, playable=False), **shown
    )


def _parting(match: Match) -> Felt | None:
    """The last table that both games share, with each one's next move marked."""
    if match.finishes is None or (count := match.parted_after) is None:
        return None
    own, rivals = (finish.game.moves for finish in match.finishes)
    before = Game(match.link.game.deal, own[:count])
    return Felt(before, playable=False, shown_move=own[count], better_move=rivals[count])
