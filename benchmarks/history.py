"""A player's own pages with 5,000 games behind them, against 50."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import click

import app.site.features  # noqa: F401  The core needs its features.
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
from app.play.players.store import Player
from benchmarks import page_times
from benchmarks.load import random_game
from benchmarks.sites import blank_database, print_conditions, settled_server

GAMES_A_DAY = 20


def veteran(records: Records, count: int) -> str:
    """Each day: both daily deals, four endgames, and other deals, of which two are left unfinished."""
    now = datetime.now(UTC)
    player, token = players.create(records, now)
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
        _store(records, player, game, when)
    return token


def _store(records: Records, player: Player, game: Game, when: datetime) -> None:
    saved = game_store.begin(records, player, game.deal, game.purpose, when)
    steps.take(records, player, saved, saved.revision, lambda _: game, when)


@click.command()
@click.option("--games", "most", default=5000, help="The other player has a hundredth as many.")
@page_times.requests_option
def main(most: int, requests: int) -> None:
    print_conditions()
    with blank_database() as url:
        with closing(Database(url)) as database:
            schema.migrate(database)
            with database.writing() as records:
                tokens = {f"{count:,} games": veteran(records, count) for count in (most // 100, most)}
        with settled_server(url) as server:
            cases = {name: page_times.browser(server.url, token) for name, token in tokens.items()}
            page_times.compare(["/", "/me", "/daily", "/puzzles", "/play/accordion/10"], cases, requests)


if __name__ == "__main__":
    main()
