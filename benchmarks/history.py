"""A player's own pages with 5,000 games behind them, against 50."""

from contextlib import closing
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection

from app.analysis.daily import DAILY_RULES
from app.game import Deal, Game
from app.rules.deals import numbered_deck
from app.store import attempts, dailies, players, schema
from app.store.database import Database
from app.store.players import Player
from benchmarks import page_times
from benchmarks.load import random_game
from benchmarks.sites import blank_database, print_conditions, settled_server

GAMES_A_DAY = 20


def veteran(connection: Connection, games: int) -> str:
    """Each day: both daily deals, four endgames, and other deals, of which two are left unfinished."""
    now = datetime.now(UTC)
    player, token = players.create(connection, now)
    for number in range(games, 0, -1):
        days_ago, turn = divmod(number, GAMES_A_DAY)
        when = now - timedelta(days=days_ago + 1, microseconds=turn)
        game = random_game(Deal.numbered(DAILY_RULES[number % 2], number))
        if turn < 2:
            dailies.remember(connection, game.deal.rules, when.date(), number)
        elif turn < 6:
            game = random_game(Deal(DAILY_RULES[0], numbered_deck(number)[: 6 + number % 19]))
        elif turn < 8:
            game = Game(game.deal, game.moves[:5])
        _store(connection, player, game, when)
    return token


def _store(connection: Connection, player: Player, game: Game, when: datetime) -> None:
    attempt = attempts.begin(connection, player, game.deal, when)
    attempts.advance(connection, player, attempt, attempt.revision, lambda _: game, when)


def main() -> None:
    print_conditions()
    with blank_database() as url:
        with closing(Database(url)) as database:
            schema.migrate(database)
            with database.writing() as connection:
                tokens = {f"{games:,} games": veteran(connection, games) for games in (50, 5000)}
        with settled_server(url) as server:
            cases = {name: page_times.browser(server.url, token) for name, token in tokens.items()}
            page_times.compare(["/", "/me", "/daily", "/endgames", "/play/accordion/10"], cases)


if __name__ == "__main__":
    main()
