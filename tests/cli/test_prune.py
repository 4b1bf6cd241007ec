from datetime import UTC, datetime, timedelta

from app.features.races import lobby
from app.features.races.rows import RaceRow
from app.play.players.rows import PlayerRow
from app.play.rows import FinishRow
from app.site.account import erasing
from tests.records import ACCORDION


def test_a_dry_run_changes_nothing_and_a_real_one_also_finishes_a_deletion(idle_year, database_url, driver):
    driver.now = datetime.now(UTC) - timedelta(days=40)
    driver.begin(driver.join("Quiet Otter"))
    driver.finish(driver.join("Idle Wren"))
    driver.write(erasing.begin, driver.join("Gone"), driver.now)

    status, output = idle_year(database_url, "prune", "--dry-run")
    assert status == 0 and "to finish: 1\nUntouched games: 1\nEmpty players: 1\nNothing was changed" in output
    assert driver.rows_in(PlayerRow) == 3
    assert "Untouched games: 0\nEmpty players: 0" in idle_year(database_url, "prune", "--days", 50)[1]
    assert "Untouched games: 1\nEmpty players: 1" in idle_year(database_url, "prune")[1]
    assert [driver.rows_in(table) for table in (PlayerRow, FinishRow)] == [1, 1]


def test_races_that_never_started_go_too(idle_year, driver, database_url):
    driver.write(lobby.create, driver.join("Wren"), ACCORDION, datetime.now(UTC) - timedelta(days=40))
    for options, left in ((["--dry-run"], 1), ([], 0)):
        assert "Races that never started: 1" in idle_year(database_url, "prune", *options)[1]
        assert driver.rows_in(RaceRow) == left
