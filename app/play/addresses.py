"""The addresses of things."""

from datetime import date
from urllib.parse import quote, urlencode

from starlette.requests import Request

from app.engine.deals import read_deal_number
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.features.boards.store import Board
from app.games.rule_sets import find_rules
from app.play import purposes
from app.play.aid import USUAL_BOARD, Aid
from app.play.finishes import Finish


def of_deal(deal: Deal) -> str:
    return of_game(Game(deal))


def of_game(game: Game) -> str:
    return "".join(parts_of(game))


def of_action(game: Game, action: str) -> str:
    """Where the table's form goes for something other than a move."""
    return f"/{action}".join(parts_of(game))


def parts_of(game: Game) -> tuple[str, str]:
    """The path, and the query with its question mark."""
    return f"/play/{game.deal.rules.name}/{game.deal.number or 'custom'}", _with_query("", **fields_of(game))


def fields_of(game: Game) -> dict[str, str]:
    return {
        "cards": "" if game.deal.number else " ".join(game.deal.deck),
        "for": purposes.written(game.purpose),
    }


def deal_at(request: Request) -> tuple[Deal, Purpose]:
    """Reads what `of_game` writes."""
    rules, number = find_rules(request.path_params["rules"]), request.path_params["deal"]
    query = request.query_params
    if number == "custom":
        deal = Deal.typed(rules, query.get("cards", ""))
    else:
        deal = Deal.numbered(rules, read_deal_number(number))
    return deal, purposes.read(query.get("for", ""), deal)


def of_request(request: Request) -> str:
    """The page that was asked for, within the site."""
    query = request.url.query
    return quote(request.url.path + (f"?{query}" if query else ""), safe="/?&=+:%")


def of_agreement(question: str, deal: Deal) -> str:
    """Where a yes goes."""
    return f"/agree/{question}{of_deal(deal).removeprefix('/play')}"


def of_daily(rules: RuleSet, day: date) -> str:
    return f"/daily/{rules.name}/{day}"


def of_challenge(finish: Finish) -> str:
    return f"/challenge/{finish.id}"


def of_comparison(challenge: Finish, reply: Finish) -> str:
    return f"{of_challenge(challenge)}/against/{reply.id}"


def of_preview(deal: Deal) -> str:
    cards = fields_of(Game(deal))["cards"]
    return _with_query(f"/preview/{deal.rules.name}/{deal.number or 'custom'}.png", cards=cards)


def of_board(board: Board, period: str | None = None, most_aid: Aid | None = None) -> str:
    """The board's page, or that of its neighbour with another period or aid."""
    period = period or board.period
    most_aid = board.most_aid if most_aid is None else most_aid
    path = f"/leaderboard/{board.rules.name}"
    if period == "daily":
        path += f"/daily/{board.since}"
    elif board.number:
        path += f"/{board.number}"
    return _with_query(
        path,
        period=period if period in ("today", "week") else "",
        aid="" if most_aid == USUAL_BOARD else most_aid.label,
    )


def _with_query(path: str, **query: str) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given, safe=':')}" if given else path
