import pytest

from app.engine.game import Deal, Game
from app.features.statistics import store as statistics
from app.play import aid, steps
from app.play.aid import Aid
from tests.records import ACCORDION, DEAL_1, FIVE_PILES, moves_scoring


@pytest.fixture
def wren(driver):
    return driver.join("Wren")


def open_a_game(driver, player, deal):
    return driver.play(player, driver.begin(player, deal), moves_scoring(deal, None)[:1])


def test_the_figures_sum_up_the_games_in_order(driver, wren):
    for score in (1, 1, 1, 12, 10, 1):
        driver.finish(wren, score)
    five_piles = driver.finish(wren, deal=Deal.numbered(FIVE_PILES, 1))
    figures, other = driver.read(statistics.figures, wren)
    assert (figures.rules, figures.games, figures.histogram) == (ACCORDION, 6, {1: 4, 10: 1, 12: 1})
    assert figures.trend == [1, 1, 1, 12, 10, 1]
    assert (figures.wins, len(figures.record.unaided_wins), figures.best) == (4, 1, 1)
    assert (other.rules, other.best) == (FIVE_PILES, five_piles.outcome.score)
    assert driver.ranking() == [("Wren", figures.best)]


def test_typed_games_and_games_with_no_move_do_not_count(driver, wren):
    driver.begin(wren)
    driver.finish(wren, deal=Deal.typed(ACCORDION, "AS 2S"))
    assert driver.read(statistics.figures, wren) == []


def test_a_game_counts_with_its_best_finish_whatever_its_aid(driver, wren):
    saved = driver.finish(wren, 13)
    for score in (10, 12, 1):
        if score == 1:
            driver.write(aid.note_help, wren, DEAL_1)
        saved = driver.step(wren, saved, lambda game: game.undo(0))
        saved = driver.play(wren, saved, moves_scoring(DEAL_1, score))
    [figures] = driver.read(statistics.figures, wren)
    assert (figures.games, figures.histogram, figures.wins, len(figures.record.unaided_wins)) == (
        1,
        {1: 1},
        1,
        0,
    )
    assert figures.record.best_by_aid == {Aid.NONE: 13, Aid.UNDO: 10, Aid.SOLVER: 1}


def test_a_first_game_in_hand_has_no_figures_yet(driver, wren):
    open_a_game(driver, wren, DEAL_1)
    [figures] = driver.read(statistics.figures, wren)
    assert (figures.games, figures.wins, figures.best, figures.trend) == (1, 0, None, [])


def test_the_trend_averages_runs_of_games(driver, wren):
    for score in [13, 10] * 10 + [12, 10] * 10:
        driver.write(
            steps.take,
            wren,
            driver.begin(wren),
            0,
            lambda _, score=score: Game(DEAL_1, moves_scoring(DEAL_1, score)),
            driver.now,
        )
    assert driver.read(statistics.figures, wren)[0].trend == [11.5] * 10 + [11] * 10
