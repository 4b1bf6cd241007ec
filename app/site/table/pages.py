"""Play at the table: a route for each thing that a player does there."""

from fastapi import APIRouter, Response

from app.engine.errors import Unreadable
from app.engine.game import Game, playing
from app.features.boards import actions as rankings
from app.games.rule_sets import find_rules
from app.platform.web import notices
from app.platform.web.rendering import page, redirect
from app.play import actions as games
from app.play import addresses, notes, pauses
from app.play.actions import Seen
from app.play.table_form import Pressed, on_table
from app.play.visit import CurrentVisit, Visit
from app.site.table import view
from app.site.table.deals import choice_page

router = APIRouter()


@on_table()
async def move(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = await games.advance_seen(visit, seen, playing(pressed.move))
    return await view.stepped(visit, game)


@on_table("/undo")
async def undo(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = await games.advance_seen(visit, seen, lambda game: game.undo(pressed.to))
    return await view.stepped(visit, game)


@on_table("/redo")
async def redo(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = await games.advance_seen(visit, seen, Game.redo)
    return await view.stepped(visit, game)


@on_table("/restart")
def restart(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return view.changed(visit, games.restart(visit, seen))


@on_table("/pause")
def pause(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return view.changed(visit, games.at_the_clock(visit, seen, pauses.pause))


@on_table("/resume")
def resume(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return view.changed(visit, games.at_the_clock(visit, seen, pauses.resume))


@on_table("/look")
def look_again(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    return view.changed(visit, games.at_table(visit, seen))


@router.get("/play/{rules}/{deal}/record")
def record(visit: CurrentVisit) -> Response:
    """The heading's "best so far", which the page fetches again when it may have changed."""
    deal, _ = addresses.deal_at(visit.request)
    return page(visit.request, "boards/record.html", leader=rankings.leader(visit, deal))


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
    return notices.spend(visit.request, view.show(visit, game, note, picked=pick))
