from datetime import date, timedelta

import pytest

from app.game import Deal
from app.store import attempts, statistics
from app.store.statistics import Record, daily_streak
from tests.store.club import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, moves_scoring


@pytest.fixture
def wren(club):
    return club.join("Wren")


def open_a_game(club, player, deal):
    return club.play(player, club.begin(player, deal), moves_scoring(deal, None)[:1])


def test_a_record_sums_up_the_games_in_order(club, wren):
    for score in (1, 1, 1, 12, 10, 1):
        club.finish(wren, score)
    five_piles = club.finish(wren, deal=Deal.numbered(FIVE_PILES, 1))
    record, other = club.read(statistics.records, wren)
    assert record == Record(ACCORDION, games=6, scores=[1, 1, 1, 12, 10, 1], streak=1, longest_streak=3)
    assert (record.wins, record.best, record.histogram) == (4, 1, {1: 4, 10: 1, 12: 1})
    assert (other.rules, other.scores) == (FIVE_PILES, [five_piles.game.position.score])
    assert club.ranking() == [("Wren", record.best)]


def test_typed_games_and_games_with_no_move_do_not_count(club, wren):
    club.begin(wren)
    club.finish(wren, deal=Deal.typed(ACCORDION, "AS 2S"))
    assert club.read(statistics.records, wren) == []


def test_a_game_counts_with_its_best_finish_that_had_no_solver(club, wren):
    attempt = club.finish(wren, 13)
    for score in (10, 12, 1):
        if score == 1:
            club.write(attempts.note_help, wren, DEAL_1)
        attempt = club.step(wren, attempt, lambda game: game.rewind(0))
        attempt = club.play(wren, attempt, moves_scoring(DEAL_1, score))
    [record] = club.read(statistics.records, wren)
    assert (record.games, record.scores, record.wins) == (1, [10], 0)


def test_the_game_in_hand_breaks_no_streak_until_it_is_abandoned(club, wren):
    club.finish(wren, 1)
    open_a_game(club, wren, DEAL_2)
    assert club.read(statistics.records, wren) == [Record(ACCORDION, 2, [1], streak=1, longest_streak=1)]
    club.begin(wren, DEAL_2)
    assert club.read(statistics.records, wren) == [Record(ACCORDION, 2, [1], streak=0, longest_streak=1)]


def test_a_win_with_the_solver_ends_a_streak(club, wren):
    open_a_game(club, wren, Deal.numbered(ACCORDION, 3))
    club.finish(wren, 1)
    club.write(attempts.note_help, wren, DEAL_2)
    club.finish(wren, 1, DEAL_2)
    assert club.read(statistics.records, wren) == [Record(ACCORDION, 3, [1], streak=0, longest_streak=1)]


def test_a_first_game_in_hand_has_no_figures_yet(club, wren):
    open_a_game(club, wren, DEAL_1)
    [record] = club.read(statistics.records, wren)
    assert (record.games, record.wins, record.best, record.trend(10)) == (1, 0, None, [])


def test_the_trend_averages_runs_of_games():
    record = Record(ACCORDION, 5, [10, 8, 6, 4, 2], 0, 0)
    assert record.trend(2) == [9, 4]
    assert record.trend(9) == record.scores


@pytest.mark.parametrize(("days_ago", "streak"), [([], 0), ([0, 1, 3], 2), ([1, 2], 2), ([2, 3], 0)])
def test_a_daily_streak_waits_for_today(days_ago, streak):
    today = date(2026, 3, 1)
    assert daily_streak({today - timedelta(days=days) for days in days_ago}, today) == streak
