"""League pages, own rank included, with 1,000,000 finishes against 10,000. Needs 2 GB of disk.

Every finish counts: each player has played the Accordion dailies of the same ten days, which end today.
"""

from contextlib import ExitStack, closing
from datetime import UTC, datetime
from itertools import product
from typing import Any

import click
from sqlalchemy import inspect
from sqlmodel import BigInteger, SQLModel, cast, col, func, insert, literal, select

import app.site.features  # noqa: F401  The core needs its features.
from app.engine.game import Deal, Game
from app.engine.purpose import FREE
from app.features.clubs import store as clubs
from app.features.clubs.rows import ClubRow, MemberRow
from app.features.daily import dates, known_deals
from app.features.daily.rows import DailyFinishRow
from app.features.league import store as league
from app.features.league.rows import LeagueDayRow, WeekRow
from app.games.rule_sets import RULE_SETS
from app.platform.database import schema
from app.platform.database.connection import Database, Records
from app.play import steps
from app.play import store as game_store
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow
from benchmarks import page_times
from benchmarks.load import random_game
from benchmarks.sites import blank_database, print_conditions
from tests.servers import running_server

DAYS = 10
NOW = datetime.now(UTC)
RULES = RULE_SETS["accordion"]
CLUB = "waders"
PAGES = [
    "/league/accordion",
    f"/league/accordion?week={NOW.date() - dates.WEEK}",
    "/league/accordion?aid=none",
    "/api/v1/league/accordion",
    f"/clubs/{CLUB}",
    f"/daily/accordion/{NOW.date()}/results",
]
_COPIED = ("player_id", "rules", "day", "score", "aid", "is_too_fast")


def fill(database: Database, finishes: int) -> str:
    """Gives the cookie of a player who is last, and so the dearest to rank, and is in a full club."""
    schema.migrate(database)
    with database.writing() as records:
        viewer, token = players.create(records, NOW)
        for days_ago in range(DAYS):
            _play_daily(records, viewer, random_game(Deal.numbered(RULES, days_ago + 1)), days_ago)
        others = [f"{number:08}" for number in range(finishes // DAYS)]
        _copy_player(records, viewer, others)
        founded = NOW - dates.DAY * DAYS
        records.insert(ClubRow(id=CLUB, name="Waders", invite=CLUB, created_at=founded))
        for seat, member in enumerate([viewer.id, *others[1 : clubs.MOST_MEMBERS]]):
            records.insert(MemberRow(club_id=CLUB, player_id=member, seat=seat, joined_at=founded))
        if not database.file:
            records.core.exec_driver_sql("ANALYZE")  # As autovacuum would have.
    return token


def _play_daily(records: Records, player: Player, game: Game, days_ago: int) -> None:
    when = NOW - dates.DAY * days_ago
    assert game.deal.number
    known_deals.remember(records, RULES, when.date(), game.deal.number)
    saved = game_store.begin(records, player, game.deal, FREE, when)
    saved = steps.take(records, player, saved, 0, lambda start: start.play(game.moves[0]), when)
    steps.take(records, player, saved, 1, lambda _: game, when + dates.GRACE)


def _copy_player(records: Records, model: Player, others: list[str]) -> None:
    """In SQL, with better scores and without cards or moves, since playing so many games would take hours."""
    row = records.get_one(PlayerRow, model.id).model_dump()
    records.core.execute(
        insert(PlayerRow), [row | {"id": other, "name": f"Player {other}"} for other in others]
    )
    other, score = col(PlayerRow.id), col(DailyFinishRow.score)
    for table in (GameRow, FinishRow, DailyFinishRow):
        columns = inspect(table).c
        ids = {name: other + columns[name] for name in ("id", "game_id", "finish_id") if name in columns}
        changed: dict[str, Any] = ids | {"player_id": other, "cards": literal(""), "moves": literal("")}
        if table is DailyFinishRow:
            changed["score"] = 1 + cast(other, BigInteger) * 7919 % 10007 % (score - 1)
        _copy_rows(records, table, model, changed)
    owner = col(DailyFinishRow.player_id)
    counted = select(owner.label("entrant"), *inspect(DailyFinishRow).c[_COPIED])
    copy = insert(LeagueDayRow).from_select(["entrant", *_COPIED], counted.where(owner != model.id))
    records.core.execute(copy)
    _add_up_weeks(records, model)


def _copy_rows(records: Records, table: type[SQLModel], model: Player, changed: dict[str, Any]) -> None:
    columns = inspect(table, raiseerr=True).c
    copies = select(*(changed.get(column.name, column) for column in columns))
    copies = copies.join_from(PlayerRow, table, columns.player_id == model.id).where(PlayerRow.id != model.id)
    records.core.execute(insert(table).from_select(columns.keys(), copies.order_by(PlayerRow.id)))


def _add_up_weeks(records: Records, model: Player) -> None:
    key, day = (col(DailyFinishRow.player_id), col(DailyFinishRow.rules)), col(DailyFinishRow.day)
    total = func.sum(DailyFinishRow.score) + league.MISSED_DAY[RULES.name] * (7 - func.count())
    columns = ["player_id", "rules", "monday", "most_aid", "total"]
    weeks = {league.Week.of(RULES, each) for each in records.exec(select(day).distinct())}
    for week, view in product(weeks, league.VIEWS):
        totals = select(*key, literal(week.monday), literal(view.value)).add_columns(total)
        totals = totals.where(key[0] != model.id, day.between(week.monday, week.sunday))
        records.core.execute(insert(WeekRow).from_select(columns, totals.group_by(*key)))


@click.command()
@click.option("--finishes", "most", default=1_000_000, help="The other site has a hundredth as many.")
@page_times.requests_option
def main(most: int, requests: int) -> None:
    print_conditions()
    with ExitStack() as stack:
        sites = {}
        for finishes in (most // 100, most):
            url = stack.enter_context(blank_database())
            with closing(Database(url)) as database:
                sites[f"{finishes:,}"] = url, fill(database, finishes)
        # No page here needs the solver. The servers start together, so that its loading weighs on both.
        cases = {
            name: page_times.browser(stack.enter_context(running_server(url)).url, token)
            for name, (url, token) in sites.items()
        }
        page_times.compare(PAGES, cases, requests)


if __name__ == "__main__":
    main()
