"""Play at the table: a route for each thing that a player does there."""

from fastapi import APIRouter, Response

from app.engine.errors import Unreadable
from app.engine.game import Game, playing
from app.features.boards import actions as rankings
from app.games.rule_sets import find_rules
from app.platform.web import notices
from app.platform.web.rendering import page, redirect
from app.play import actions as games
from app.play import addresses, notes, pauses, purposes
from app.play.press import Press
from app.play.table_form import on_table
from app.play.visit import CurrentVisit, Visit
from app.site.table import view
from app.site.table.deals import choice_page

router = APIRouter()


@on_table("/move")
async def move(visit: Visit, press: Press) -> Response:
    game = await games.advance_at_table(visit, press, playing(press.move))
    return await view.stepped(visit, game)


@on_table("/undo")
async def undo(visit: Visit, press: Press) -> Response:
    game = await games.advance_at_table(visit, press, lambda game: game.undo(press.to))
    return await view.stepped(visit, game)


@on_table("/redo")
async def redo(visit: Visit, press: Press) -> Response:
    game = await games.advance_at_table(visit, press, Game.redo)
    return await view.stepped(visit, game)


@on_table("/restart")
def restart(visit: Visit, press: Press) -> Response:
    return view.changed(visit, games.restart(visit, press))


@on_table("/pause")
def pause(visit: Visit, press: Press) -> Response:
    return view.changed(visit, games.change_clock(visit, press, pauses.pause))


@on_table("/resume")
def resume(visit: Visit, press: Press) -> Response:
    return view.changed(visit, games.change_clock(visit, press, pauses.resume))


@on_table("/look")
def look_again(visit: Visit, press: Press) -> Response:
    return view.changed(visit, games.to_show(visit, press))


@router.get("/table/record")
def record(visit: CurrentVisit) -> Response:
    """The heading's "best so far", which the page fetches again when it may have changed."""
    deal = games.named(visit, Press.read(dict(visit.request.query_params))).deal
    return page(visit.request, "boards/record.html", leader=rankings.leader(visit, deal))


@router.get("/play/{rules}/{deal}")
def open_deal(
    visit: CurrentVisit, rules: str, deal: str, cards: str | None = None, pick: str = ""
) -> Response:
    if deal == "custom" and cards is None:
        return choice_page(visit, find_rules(rules))
    try:
        dealt = addresses.read_deal(rules, deal, cards or "")
    except Unreadable as refusal:
        typed = {"cards": cards or ""} if deal == "custom" else {"deal": deal}
        return choice_page(visit, find_rules(rules), refusal, **typed)
    if (rules, deal) != (dealt.rules.name, str(dealt.number or "custom")):
        return redirect(visit.request, addresses.of_deal(dealt))
    game = games.latest(visit, dealt, purposes.read(visit.request.query_params.get("for", ""), dealt))
    note = notes.of_notice(game, notices.waiting(visit.request))
    return notices.spend(visit.request, view.show(visit, game, note, picked=pick))


@router.get("/game/{game_id}")
def open_game(visit: CurrentVisit, game_id: str, pick: str = "") -> Response:
    """A saved game's own page, whose address says nothing of its deal."""
    return view.show(visit, games.to_show(visit, Press(game=game_id)), picked=pick)
