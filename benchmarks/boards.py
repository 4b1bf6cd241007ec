"""Each leaderboard page, own rank included, with 1,000,000 finishes against 10,000. Needs 3 GB of disk."""

import random
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from itertools import product
from operator import itemgetter
from typing import Any, get_args

import click
from sqlmodel import SQLModel, insert

import app.site.features  # noqa: F401  The core needs its features.
from app.engine.game import Deal
from app.engine.purpose import FREE
from app.features.boards.rows import RANKING_COLUMNS, StandingRow
from app.features.boards.store import Board, Period
from app.features.daily import known_deals
from app.games.rule_sets import RULE_SETS
from app.platform.database import schema
from app.platform.database.connection import Database, Records
from app.play import steps
from app.play import store as game_store
from app.play.aid import Aid
from app.play.finishes import deal_columns
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.rows import FinishRow, GameRow
from benchmarks import page_times
from benchmarks.load import random_game
from benchmarks.sites import blank_database, print_conditions, settled_server

Rows = dict[type[SQLModel], list[dict[str, Any]]]

FINISHES_A_PLAYER = 10
NOW = datetime.now(UTC)
RULES = RULE_SETS["accordion"]
DAILY_GAME = random_game(Deal.numbered(RULES, 1))
PAGES = [
    "/leaderboard",
    *(f"/leaderboard/accordion?period={period}" for period in ("today", "week", "all")),
    *(f"/leaderboard/accordion?aid={aid}" for aid in ("none", "solver")),
    *(f"/leaderboard/accordion/1?period={period}" for period in ("today", "all")),
    f"/leaderboard/accordion/daily/{NOW.date()}",
    "/api/v1/leaderboard/accordion",
]


def fill(database: Database, finishes: int) -> str:
    """Gives the cookie of a player who is last on every board, and so the dearest to rank."""
    schema.migrate(database)
    with database.writing() as records:
        known_deals.remember(records, RULES, NOW.date(), 1)
        numbers = range(finishes // FINISHES_A_PLAYER)
        for first in numbers[::500]:
            _insert_players(records, numbers[first : first + 500])
        player, token = players.create(records, NOW)
        begun = NOW - timedelta(minutes=5)  # A game that is too fast has no rank to count.
        saved = game_store.begin(records, player, DAILY_GAME.deal, FREE, begun)
        saved = steps.take(records, player, saved, 0, lambda start: start.play(DAILY_GAME.moves[0]), begun)
        steps.take(records, player, saved, 1, lambda _: DAILY_GAME, NOW)
        if not database.file:
            records.core.exec_driver_sql("ANALYZE")  # As autovacuum would have, over the years.
    return token


def _insert_players(records: Records, numbers: range) -> None:
    """Made-up rows, since playing so many games would take hours. Everyone has played today's deal."""
    rows: Rows = {PlayerRow: [], GameRow: [], FinishRow: [], StandingRow: []}
    for number in numbers:
        player = f"{number:014x}"
        rows[PlayerRow].append({"id": player, "name": f"Player {number}", "hidden": False, "created_at": NOW})
        finishes = [_finish(player, turn) for turn in range(FINISHES_A_PLAYER)]
        rows[GameRow] += finishes
        rows[FinishRow] += finishes
        rows[StandingRow] += _standings(finishes)
    for table, values in rows.items():
        records.core.execute(insert(table), values)


def _finish(player: str, turn: int) -> dict[str, Any]:
    """Columns for a finish and for its game. Each insert takes those that it knows."""
    identity = f"{player}{turn:02x}"
    when = NOW - timedelta(days=random.randrange(365) if turn else 0)
    return deal_columns(DAILY_GAME.deal) | {
        **dict.fromkeys(["id", "game_id", "finish_id"], identity),
        **dict.fromkeys(["begun_at", "finished_at", "touched_at"], when),
        **dict.fromkeys(["score", "best_score"], random.randrange(1, DAILY_GAME.position.score)),
        **dict.fromkeys(["undone", "plan"], ""),
        "player_id": player,
        "deal": str(random.randrange(2, 10**9) if turn else 1),
        "moves": " ".join(DAILY_GAME.moves),
        "revision": len(DAILY_GAME.moves),
        "superseded": False,
        "aid": random.choice(list(Aid)).value,
        "milliseconds": random.randrange(10**6),
    }


def _standings(finishes: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    entered = set()
    for finish in sorted(finishes, key=itemgetter(*RANKING_COLUMNS)):
        for board in _boards_of(finish):
            if board not in entered:
                entered.add(board)
                yield finish | board.columns


def _boards_of(finish: dict[str, Any]) -> Iterator[Board]:
    for most_aid in list(Aid)[finish["aid"] :]:
        for period, number in product(get_args(Period), (None, int(finish["deal"]))):
            board = Board.current(RULES, number, period, most_aid, NOW.date())
            if board.since <= finish["finished_at"].date():
                yield board
        if finish["deal"] == "1":
            yield Board.daily(RULES, NOW.date(), most_aid)


@click.command()
@click.option("--finishes", "most", default=1_000_000, help="The other site has a hundredth as many.")
@page_times.requests_option
def main(most: int, requests: int) -> None:
    print_conditions()
    with ExitStack() as stack:
        cases = {}
        for finishes in (most // 100, most):
            url = stack.enter_context(blank_database())
            with closing(Database(url)) as database:
                token = fill(database, finishes)
            cases[f"{finishes:,}"] = page_times.browser(stack.enter_context(settled_server(url)).url, token)
        page_times.compare(PAGES, cases, requests)


if __name__ == "__main__":
    main()
