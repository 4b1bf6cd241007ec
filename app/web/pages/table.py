"""Play at the table: a route for each thing that a player does there."""

from fastapi import APIRouter, Response

from app.game import Game, playing
from app.rules.errors import Unreadable
from app.rules.rule_sets import find_rules
from app.store import pauses
from app.web import addresses, notices
from app.web.actions import games, rankings
from app.web.actions.games import Seen
from app.web.pages.deals import choice_page
from app.web.rendering import page, redirect
from app.web.table_form import Pressed, on_table
from app.web.views import notes, table
from app.web.visit import CurrentVisit, Visit

router = APIRouter()


@on_table()
async def move(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = await games.advance_seen(visit, seen, playing(pressed.move))
    return await table.stepped(visit, game)


@on_table("/undo")
async def undo(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = await games.advance_seen(visit, seen, lambda game: game.undo(pressed.to))
    return await table.stepped(visit, game)


@on_table("/redo")
async def redo(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = await games.advance_seen(visit, seen, Game.redo)
    return await table.stepped(visit, game)


@on_table("/restart")
def restart(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return table.changed(visit, games.restart(visit, seen))


@on_table("/pause")
def pause(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return table.changed(visit, games.at_the_clock(visit, seen, pauses.pause))


@on_table("/resume")
def resume(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return table.changed(visit, games.at_the_clock(visit, seen, pauses.resume))


@on_table("/look")
def look_again(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return table.changed(visit, games.at_table(visit, seen))


@router.get("/play/{rules}/{deal}/record")
def record(visit: CurrentVisit) -> Response:
    """The heading's "best so far", which the page fetches again when it may have changed."""
    deal, _ = addresses.deal_at(visit.request)
    return page(visit.request, "parts/record.html", leader=rankings.leader(visit, deal))


@router.get("/play/{rules}/{deal}")
def open_deal(
    visit: CurrentVisit, rules: str, deal: str, cards: str | None = None, pick: str = ""
) -> Response:
    if deal == "custom" and cards is None:
        return choice_page(visit, find_rules(rules))
    try:
        dealt, purpose = addresses.deal_at(visit.request)
    except Unreadable as refusal:
        typed = {"cards": cards or ""} if deal == "custom" else {"deal": deal}
        return choice_page(visit, find_rules(rules), refusal, **typed)
    if (rules, deal) != (dealt.rules.name, str(dealt.number or "custom")):
        return redirect(visit.request, addresses.of_deal(dealt))
    game = games.latest(visit, dealt, purpose)
    note = notes.of_notice(game, notices.waiting(visit.request))
    return notices.spend(visit.request, table.show(visit, game, note, picked=pick))
