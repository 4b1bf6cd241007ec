"""The table. Its form posts to the deal's own address: htmx gets the fragment, a plain browser the page."""

from contextlib import suppress
from datetime import date
from typing import Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ValidationError

from app.analysis.pool import Busy
from app.analysis.solver import Solution
from app.game import Deal, Game
from app.rules.deals import read_deal_number
from app.rules.errors import IllegalMove, NotFound, Unreadable
from app.rules.rule_sets import find_rules
from app.store import boards, dailies
from app.store.attempts import Attempt, Stale
from app.store.boards import Board, Entry
from app.store.tables import Aid
from app.web import addresses
from app.web.actions import account, coach, games
from app.web.errors import problem_of
from app.web.pages.deals import choice_page
from app.web.rates import TooFast
from app.web.rendering import is_htmx, page, redirect
from app.web.views import notes
from app.web.views.game import GameView
from app.web.views.notes import Note
from app.web.visit import CurrentVisit, Visit, visit_of

router = APIRouter()

_BEST_PATIENCE_SECONDS = 1


class TableForm(BaseModel):
    game: str = ""  # Empty until the attempt is stored.
    revision: int = 0
    move: str | None = None
    rewind: int | None = None
    pick: str = ""
    do: Literal["show", "undo", "redo", "restart", "rename", "hint", "chances", "review"] = "show"
    agreed: bool = False
    name: str = ""


@router.post("/play/{rules}/{deal}")
async def submit(request: Request) -> Response:
    """Reads its own form, since FastAPI's way of doing so took a fifth of a move's time."""
    try:
        fields = parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True)
        form = TableForm.model_validate(dict(fields))
    except ValidationError as error:
        raise Unreadable(f"The form’s “{error.errors()[0]['loc'][0]}” cannot be read.") from None
    return await run_in_threadpool(_answer, visit_of(request), form, **request.path_params)


def _answer(visit: Visit, form: TableForm, rules: str, deal: str) -> Response:
    dealt = _deal_at(visit, rules, deal)
    try:
        return _act(visit, dealt, form)
    except (Unreadable, IllegalMove, Stale, NotFound) as refusal:
        note, status = Note(str(refusal), "refusal"), problem_of(refusal).status
        return show(visit, games.latest(visit, dealt), note, status=status, typed_name=form.name)


@router.get("/play/{rules}/{deal}")
def open_deal(
    visit: CurrentVisit, rules: str, deal: str, cards: str | None = None, pick: str = ""
) -> Response:
    if deal == "custom" and cards is None:
        return choice_page(visit, find_rules(rules))
    try:
        dealt = _deal_at(visit, rules, deal)
    except Unreadable as refusal:
        typed = {"cards": cards or ""} if deal == "custom" else {"deal": deal}
        return choice_page(visit, find_rules(rules), refusal, **typed)
    if (rules, deal) != (dealt.rules.name, str(dealt.number or "custom")):
        return redirect(visit.request, addresses.of_deal(dealt))
    return show(visit, games.latest(visit, dealt), picked=pick)


@router.get("/best/{rules}/{deal}")
def best_possible(visit: CurrentVisit, rules: str, deal: str) -> Response:
    """The part of a result that needs a search, and so follows the last move."""
    attempt = games.latest(visit, _deal_at(visit, rules, deal))
    if attempt.game.status == "playing":
        return Response(status_code=204)  # It has been reopened meanwhile.
    game, best = GameView(visit, attempt), _best(visit, attempt)
    return page(visit.request, "parts/best.html", game=game, best=best, again=True)


def show(
    visit: Visit,
    attempt: Attempt,
    note: Note | None = None,
    *,
    picked: str = "",
    status: int = 200,
    asking: str = "",
    typed_name: str = "",
) -> Response:
    context = {"game": GameView(visit, attempt, note, picked), "asking": asking, "typed_name": typed_name}
    if is_htmx(visit.request):
        return page(visit.request, "parts/table.html", status, best=None, **context)
    day, leader = _day_and_leader(visit, attempt.game.deal)
    best = _best(visit, attempt) if attempt.game.status == "stuck" else None
    return page(visit.request, "play.html", status, best=best, day=day, leader=leader, **context)


def _act(visit: Visit, deal: Deal, form: TableForm) -> Response:
    if step := _step(form):
        if form.game:
            return _changed(visit, games.advance(visit, form.game, form.revision, _only_in(deal, step)))
        return _changed(visit, games.advance_unstored(visit, deal, form.revision, step))
    attempt = games.latest(visit, deal)
    match form.do:
        case "restart":
            return _changed(
                visit, games.restart(visit, deal, form.game, form.revision) if attempt.revision else attempt
            )
        case "rename":
            account.rename(visit, form.name)
            return _changed(visit, attempt, Note("Your name is saved.", "plain"))
        case "show":
            return _changed(visit, attempt, picked=form.pick)
    costs_aid = attempt.aid < Aid.SOLVER and not coach.is_answered_by_the_table(form.do, attempt.game)
    if costs_aid and not form.agreed:
        return show(visit, attempt, asking=form.do)
    if form.do == "review":
        return redirect(visit.request, f"/review/{coach.accept_review(visit, deal).id}")
    return _coached(visit, attempt, form.do)


def _step(form: TableForm) -> games.Step | None:
    move, move_count = form.move, form.rewind
    if move is not None:
        return lambda game: game.play(move)
    if move_count is not None:
        return lambda game: game.rewind(move_count)
    return {"undo": Game.undo, "redo": Game.redo}.get(form.do)


def _only_in(deal: Deal, step: games.Step) -> games.Step:
    def checked(game: Game) -> Game:
        if game.deal != deal:
            raise NotFound("That game belongs to another deal.")
        return step(game)

    return checked


def _coached(visit: Visit, attempt: Attempt, question: str) -> Response:
    game = attempt.game
    if question == "hint":
        note = notes.of_hint(game, coach.hint(visit, attempt))
    else:
        note = notes.of_chances(game, coach.chances(visit, game))
    current = games.latest(visit, game.deal)
    # Another tab may have moved during the search.
    return show(visit, current, note if current.game.moves == game.moves else None)


def _changed(visit: Visit, attempt: Attempt, note: Note | None = None, picked: str = "") -> Response:
    """Without scripts, a redirect keeps Reload from sending the form again."""
    if is_htmx(visit.request):
        return show(visit, attempt, note)
    return redirect(visit.request, addresses.of_deal(attempt.game.deal, pick=picked))


def _deal_at(visit: Visit, rules: str, deal: str) -> Deal:
    if deal == "custom":
        return Deal.typed(find_rules(rules), visit.request.query_params.get("cards", ""))
    return Deal.numbered(find_rules(rules), read_deal_number(deal))


def _best(visit: Visit, attempt: Attempt) -> Solution | None:
    with suppress(Busy, TooFast):
        return coach.best_possible(visit, attempt.game.deal, _BEST_PATIENCE_SECONDS)
    return None


def _day_and_leader(visit: Visit, deal: Deal) -> tuple[date | None, Entry | None]:
    if deal.number is None:
        return None, None
    board = Board.current(deal.rules, deal.number, "all", Aid.UNDO, visit.today)
    with visit.site.database.reading() as connection:
        return dailies.day_of(connection, deal), next(iter(boards.top(connection, board, 1)), None)
