from datetime import timedelta

import pytest

from app.engine.game import Deal, Game
from app.features.devices import store as transfers
from app.play import aid
from app.play import store as game_store
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow
from app.site.account import moderation, pruning
from app.site.account.belongings import BELONGINGS
from tests.records import ACCORDION, DEAL_1, DEAL_2, MADE_UP_NAME, moves_scoring
from tests.site.test_belongings import made_up_row


def prune(driver, dry_run=False):
    return pruning.prune(
        driver.database, driver.now + timedelta(hours=1), driver.now + timedelta(days=1), dry_run=dry_run
    )


def test_a_dry_run_counts_what_a_real_one_removes(driver, monkeypatch):
    monkeypatch.setattr(pruning, "_ROWS_TO_A_PAGE", 2)
    for _ in range(3):
        visitor = driver.join(MADE_UP_NAME)
        driver.begin(visitor)
    driver.write(transfers.issue, visitor, driver.now)
    driver.begin(driver.join("Named"))
    assert prune(driver, dry_run=True) == (4, 3)
    assert [driver.rows_in(table) for table in (GameRow, PlayerRow)] == [4, 4]
    assert prune(driver) == (4, 3)
    assert [driver.rows_in(table) for table in (GameRow, PlayerRow)] == [0, 1]


def test_an_empty_player_with_many_devices_is_removed_too(driver):
    crowded, _ = driver.join(MADE_UP_NAME), driver.join(MADE_UP_NAME)
    driver.write(lambda records: [players.add_device(records, crowded) for _ in range(20)])
    assert prune(driver) == (0, 2)
    assert driver.rows_in(PlayerRow) == 0


def test_what_is_recent_is_spared(driver):
    old, cut_off = driver.join(MADE_UP_NAME), driver.now + timedelta(days=1)
    driver.now += timedelta(days=2)
    driver.begin(old)
    driver.join(MADE_UP_NAME)
    assert pruning.prune(driver.database, cut_off, driver.now, dry_run=False) == (0, 0)


def test_a_finish_without_a_move_and_a_game_undone_to_its_start_are_spared(driver):
    stuck = driver.begin(driver.join(MADE_UP_NAME), Deal.typed(ACCORDION, "AS 2H"))
    assert stuck.finish_id and not stuck.revision
    player = driver.join(MADE_UP_NAME)
    driver.step(player, driver.play(player, driver.begin(player), moves_scoring(DEAL_1, 1)[:1]), Game.undo)
    assert prune(driver) == (0, 0)


def test_a_recovery_link_help_or_being_hidden_spares_a_player(driver):
    driver.write(transfers.issue, driver.join(MADE_UP_NAME), driver.now, None, "recovery")
    driver.write(aid.note_help, driver.join(MADE_UP_NAME), DEAL_2)
    driver.write(moderation.set_hidden, driver.join(MADE_UP_NAME), True)
    assert prune(driver) == (0, 0)


def test_a_row_of_worth_in_any_table_spares_a_player(driver):
    worthy = [belonging.table for belonging in BELONGINGS if belonging.prevents_pruning is True]
    assert "members" in [table.name for table in worthy]
    for table in worthy:
        driver.write(made_up_row, table, driver.join(MADE_UP_NAME))
    assert prune(driver).players == 0


@pytest.mark.parametrize("pages_before_return", [0, 1])
def test_one_who_comes_back_meanwhile_loses_nothing(driver, monkeypatch, pages_before_return):
    player, pages, seen = driver.join(MADE_UP_NAME), pruning._pages, []
    driver.begin(player)

    def overtaken(*arguments):
        for page in pages(*arguments):
            if len(seen) == pages_before_return:
                game = driver.read(game_store.latest, player, DEAL_1) or driver.begin(player)
                driver.play(player, game, moves_scoring(DEAL_1, 1)[:1])
            seen.append(page)
            yield page

    monkeypatch.setattr(pruning, "_pages", overtaken)
    prune(driver)
    assert driver.read(players.find, driver.tokens[MADE_UP_NAME]) == player
    assert driver.read(game_store.latest, player, DEAL_1).revision == 1
