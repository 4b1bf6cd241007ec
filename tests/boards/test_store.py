from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from sqlmodel import insert, select

from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.features.boards import store as boards
from app.features.boards.rows import StandingRow
from app.features.boards.store import Board
from app.features.daily import known_deals
from app.play import aid
from app.play.aid import Aid
from app.play.players import store as players
from tests.records import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, moves_scoring


def finish_with_aid(driver, name, score, level, seconds=60):
    player = driver.join(name)
    if level == Aid.UNDO:
        driver.play(player, driver.begin(player), moves_scoring(DEAL_1, score)[:1])
    if level == Aid.SOLVER:
        driver.write(aid.note_help, player, DEAL_1)
    driver.finish(player, score, seconds=seconds)
    return player


def test_the_order_is_score_then_aid_then_time_then_who_finished_first(driver):
    results = [
        ("seventh", 13, Aid.NONE, 20),
        ("sixth", 12, Aid.SOLVER, 20),
        ("fifth", 12, Aid.UNDO, 20),
        ("third", 12, Aid.NONE, 100),
        ("fourth", 12, Aid.NONE, 100),
        ("second", 12, Aid.NONE, 99),
        ("first", 9, Aid.SOLVER, 40 * 86400),
    ]
    joined = {name: finish_with_aid(driver, name, *result) for name, *result in results}
    board = driver.board(1, most_aid=Aid.SOLVER)
    entries = driver.read(boards.top, board, 10)
    assert " ".join(entry.name for entry in entries) == "first second third fourth fifth sixth seventh"
    assert [entry.rank for entry in entries] == [1, 2, 3, 4, 5, 6, 7]
    assert [driver.read(boards.entry_of, board, joined[entry.name].id) for entry in entries] == entries
    assert driver.read(boards.top, board, 2) == entries[:2]


def test_the_aid_filter_is_the_most_help_allowed(driver):
    for level in Aid:
        finish_with_aid(driver, level.label, 12, level)
    names = [[name for name, _ in driver.ranking(driver.board(most_aid=level))] for level in Aid]
    assert names == [["none"], ["none", "undo"], ["none", "undo", "solver"]]


def test_a_player_has_one_row_on_each_board_and_it_is_their_best(driver):
    wren = driver.join("Wren")
    for score, deal in [(13, DEAL_1), (10, DEAL_1), (14, DEAL_1), (12, DEAL_2)]:
        driver.finish(wren, score, deal)
    assert driver.ranking() == driver.ranking(driver.board(1)) == [("Wren", 10)]
    assert driver.ranking(driver.board(1, most_aid=Aid.NONE)) == [("Wren", 13)]
    [classic] = driver.read(boards.top, driver.board(most_aid=Aid.NONE), 10)
    assert (classic.score, classic.deal) == (12, "2")
    assert driver.ranking(driver.board(rules=FIVE_PILES)) == []


def test_typed_cards_are_not_ranked(driver):
    wren = driver.join("Wren")
    driver.finish(wren, deal=Deal.typed(ACCORDION, " ".join(DEAL_1.deck)))
    assert driver.rows_in(StandingRow) == 0
    assert driver.read(boards.entry_of, driver.board(), wren.id) is None


@pytest.mark.parametrize(
    ("later", "today", "week"),
    [
        (datetime(2026, 3, 4, 23, 50, tzinfo=UTC), 10, 10),
        (datetime(2026, 3, 5, 0, 0, tzinfo=UTC), 12, 10),
        (datetime(2026, 3, 8, 23, 50, tzinfo=UTC), 12, 10),
        (datetime(2026, 3, 9, 0, 0, tzinfo=UTC), 12, 12),
    ],
)
def test_days_turn_at_midnight_and_weeks_on_monday(driver, later, today, week):
    wren = driver.join("Wren")
    driver.finish(wren, 10)
    driver.now = later
    driver.finish(wren, 12, DEAL_2)
    scores = [driver.ranking(driver.board(period=period)) for period in ("today", "week", "all")]
    assert scores == [[("Wren", today)], [("Wren", week)], [("Wren", 10)]]


def test_rows_of_past_periods_are_cleared_away(driver):
    driver.finish(driver.join("Wren"))
    rows_of_one_finish = driver.rows_in(StandingRow)
    driver.now += timedelta(weeks=1)
    driver.finish(driver.join("Vole"))
    assert driver.rows_in(StandingRow) == rows_of_one_finish + rows_of_one_finish // 3


def test_a_rank_past_the_deepest_is_not_counted(driver):
    last = driver.join("Wren")
    driver.finish(last, 12)
    with driver.database.writing() as records:
        row = records.core.execute(select(StandingRow).filter_by(**driver.board().columns)).one()._asdict()
        rivals = [players.create(records, driver.now)[0] for _ in range(boards.DEEPEST_RANK)]
        records.core.execute(insert(StandingRow), [row | {"player_id": r.id, "score": 11} for r in rivals])
    assert driver.read(boards.entry_of, driver.board(), last.id).rank is None
    driver.write(players.erase, rivals[0])
    assert driver.read(boards.entry_of, driver.board(), last.id).rank == boards.DEEPEST_RANK


@pytest.mark.parametrize(("milliseconds", "rank"), [(12_749, 1), (12_750, 2), (60_000, 2)])
def test_a_win_takes_a_rank_if_it_had_time_for_its_51_moves(driver, milliseconds, rank):
    driver.finish(driver.join("Swift"), 1, seconds=milliseconds / 1000)
    driver.finish(wren := driver.join("Wren"), 12)
    assert driver.read(boards.entry_of, driver.board(), wren.id).rank == rank
    assert len(driver.read(partial(boards.top, by_hand=True), driver.board(), 5)) == rank


def test_a_daily_board_holds_the_games_begun_in_time(driver):
    day = date(2026, 3, 5)
    driver.write(known_deals.remember, ACCORDION, day, 1)
    begun = {"too early": "04T09:58", "early": "04T10:00", "late": "06T00:59", "too late": "06T01:01"}
    for name, moment in begun.items():
        driver.now = datetime.fromisoformat(f"2026-03-{moment}Z")
        driver.finish(driver.join(name), 12, seconds=7 * 60)
    driver.now = datetime(2026, 3, 5, 9, tzinfo=UTC)
    driver.finish(driver.join("another deal"), 12, DEAL_2)
    assert driver.ranking(Board.daily(ACCORDION, day, Aid.UNDO)) == [("early", 12), ("late", 12)]


def test_a_daily_deal_is_remembered_once(driver):
    day = date(2026, 3, 5)
    for _ in range(2):
        driver.write(known_deals.remember, ACCORDION, day, 1)
    assert driver.read(known_deals.number_of, ACCORDION, day) == 1
    assert driver.read(known_deals.number_of, FIVE_PILES, day) is None
    assert [driver.read(known_deals.purpose_of, deal) for deal in (DEAL_1, DEAL_2)] == [
        Purpose("daily", str(day)),
        None,
    ]
