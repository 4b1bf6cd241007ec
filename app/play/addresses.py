"""The addresses of games and deals, written and read."""

from urllib.parse import quote, urlencode

from starlette.requests import Request

from app.engine.deals import read_deal_number
from app.engine.game import Deal, Game
from app.games.rule_sets import find_rules
from app.play import purposes
from app.play.saved_game import SavedGame


def of_deal(deal: Deal) -> str:
    return of_game(Game(deal))


def of_game(game: Game) -> str:
    """The page on which it is played."""
    if isinstance(game, SavedGame) and game.deadline:
        return f"/game/{game.id}"
    fields = _deal_fields(game)
    return with_query(f"/play/{fields.pop('rules')}/{fields.pop('deal')}", **fields)


def of_part(game: SavedGame, part: str) -> str:
    """A part of the table's page that is fetched by itself."""
    return with_query(f"/table/{part}", **({"game": game.id} if game.id else _deal_fields(game)))


def unsaved_fields(game: SavedGame) -> dict[str, str]:
    """What a table's form says in place of an id, until its game is saved."""
    return {} if game.id else {name: value for name, value in _deal_fields(game).items() if value}


def _deal_fields(game: Game) -> dict[str, str]:
    return {
        "rules": game.deal.rules.name,
        "deal": str(game.deal.number or "custom"),
        "cards": "" if game.deal.number else " ".join(game.deal.deck),
        "for": purposes.written(game),
    }


def read_deal(rules: str, deal: str, cards: str) -> Deal:
    """Reads the deal that an address or a form names."""
    rule_set = find_rules(rules)
    return (
        Deal.typed(rule_set, cards) if deal == "custom" else Deal.numbered(rule_set, read_deal_number(deal))
    )


def of_request(request: Request) -> str:
    """The page that was asked for, within the site."""
    query = request.url.query
    return quote(request.url.path + (f"?{query}" if query else ""), safe="/?&=+:%")


def of_agreement(deal: Deal) -> str:
    """The address to which a player's agreement to help is posted."""
    return f"/agree/help{of_deal(deal).removeprefix('/play')}"


def of_shared(game_id: str) -> str:
    """The link that Share gives, which names its sender."""
    return f"/challenge/{game_id}"


def of_preview(deal: Deal) -> str:
    cards = _deal_fields(Game(deal))["cards"]
    return with_query(f"/preview/{deal.rules.name}/{deal.number or 'custom'}.png", cards=cards)


def with_query(path: str, **query: str) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given, safe=':')}" if given else path
