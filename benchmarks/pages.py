"""The pages and API routes that players use, for a player with 5,000 games against one with 50.

Each has their own server. Cold is a route's first request, and warm is the median of the rest.
"""

import statistics
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import click
import httpx
from fastapi.routing import iter_route_contexts
from starlette.routing import compile_path

from app.engine.deals import numbered_deck
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.features.daily import known_deals
from app.features.daily.deal_numbers import DAILY_RULES
from app.games.accordion.endgames import RUNGS
from app.platform.database import schema
from app.platform.database.connection import Database, Records
from app.play import steps
from app.play import store as game_store
from app.play.players import store as players
from app.play.players.cookies import COOKIE
from app.play.players.store import Player
from app.site.application import create_routes
from benchmarks import tour
from benchmarks.load import random_game
from benchmarks.sites import blank_database, print_conditions, settled_server

Times = dict[str, list[float]]  # Milliseconds, by route.

GAMES_A_DAY = 20
FRIENDS = 25
ROUTES = {
    f"{method} {route.path}": compile_path(f"/{method}{route.path}")[0]
    for route in iter_route_contexts(create_routes().routes)
    for method in (route.methods or set()) - {"HEAD"}
}


def veteran(records: Records, count: int) -> str:
    """Each day: both daily deals, four endgames, and other deals, of which two are left unfinished.

    They share each of the last twelve with one of their friends, who plays it too.
    """
    now = datetime.now(UTC)
    player, token = players.create(records, now)
    friends = [players.create(records, now)[0] for _ in range(FRIENDS)]
    for number in range(count, 0, -1):
        days_ago, turn = divmod(number, GAMES_A_DAY)
        when = now - timedelta(days=days_ago + 1, microseconds=turn)
        game = random_game(Deal.numbered(DAILY_RULES[number % 2], number))
        if turn < 2:
            known_deals.remember(records, game.deal.rules, when.date(), number)
        elif turn < 6:
            rung = 1 + number % len(RUNGS)
            game = random_game(Deal(DAILY_RULES[0], numbered_deck(number)[: RUNGS[rung - 1]]))
            game = replace(game, purpose=Purpose("endgame", str(rung)))
        elif turn < 8:
            game = Game(game.deal, game.moves[:5])
        link = _store(records, player, game, when)
        if turn >= 8:
            _store(
                records, friends[number % FRIENDS], replace(game, purpose=Purpose("challenge", link)), when
            )
    return token


def _store(records: Records, player: Player, game: Game, when: datetime) -> str:
    saved = game_store.begin(records, player, game.deal, game.purpose, when)
    return steps.take(records, player, saved, saved.revision, lambda _: game, when).id


def _note(times: Times, answer: httpx.Response) -> None:
    answer.read()
    asked = f"/{answer.request.method}{answer.request.url.path}"
    if answer.is_error:
        raise SystemExit(f"{asked} gave {answer.status_code}.")
    route = next(name for name, pattern in ROUTES.items() if pattern.match(asked))
    times[route].append(1000 * answer.elapsed.total_seconds())


def _browser(url: str, times: Times, token: str = "") -> tour.Browser:
    browser = tour.Browser(base_url=url, follow_redirects=True, timeout=60, trust_env=False)
    browser.event_hooks["response"].append(partial(_note, times))
    if token:
        browser.cookies.set(COOKIE, token, domain="127.0.0.1")
    return browser


def _report(small: Times, large: Times) -> None:
    print(f"{'Milliseconds, the slowest first':54} small cold    warm  large cold    warm   ratio")
    warm = {route: [statistics.median(each[route][1:]) for each in (small, large)] for route in large}
    for route, (few, many) in sorted(warm.items(), key=lambda item: -item[1][1]):
        print(
            f"{route:54}{small[route][0]:11.1f}{few:8.1f}{large[route][0]:12.1f}{many:8.1f}{many / few:8.2f}"
        )
    print("\nNot timed:", ", ".join(route for route in ROUTES if route not in large))


@click.command()
@click.option("--games", "most", default=5000, help="The other player has a hundredth as many.")
@click.option("--rounds", default=15, type=click.IntRange(2), help="The two players take turns.")
def main(most: int, rounds: int) -> None:
    print_conditions()
    times: list[Times] = [defaultdict(list), defaultdict(list)]
    with ExitStack() as stack:
        tours = []
        for count, own_times in zip((most // 100, most), times, strict=True):
            url = stack.enter_context(blank_database())
            with closing(Database(url)) as database:
                schema.migrate(database)
                with database.writing() as records:
                    token = veteran(records, count)
            browser = partial(_browser, stack.enter_context(settled_server(url)).url, own_times)
            tours.append(partial(tour.take, browser(token), browser))
        for number in range(rounds):
            for take in tours:
                take(10**6 + number)
    _report(*times)


if __name__ == "__main__":
    main()
