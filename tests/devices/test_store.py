from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from sqlalchemy import text

from app.engine.errors import NotFound
from app.features.devices import store as transfers
from app.features.devices.store import Claim
from app.play import store as game_store
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.site.account import chores, merging
from app.site.features import SCHEMA
from tests.servers import wait_until


@pytest.fixture
def laptop(driver):
    return driver.join("Laptop")


def redeem(driver, *claim, when=None):
    return driver.read(
        players.find, driver.write(transfers.redeem, Claim(*claim), when or driver.now, merging.begin).cookie
    )


def test_a_link_works_once_and_looking_does_not_use_it(driver, laptop):
    link = driver.write(transfers.issue, laptop, driver.now)
    assert driver.read(transfers.owner, Claim(link), driver.now) == laptop
    assert redeem(driver, link) == driver.read(players.find, driver.tokens["Laptop"]) == laptop
    with pytest.raises(NotFound):
        redeem(driver, link)


def test_a_spent_link_answers_only_the_tap_that_spent_it(driver, laptop):
    link = driver.write(transfers.issue, laptop, driver.now)
    assert redeem(driver, link, None, "tap") == redeem(driver, link, None, "tap") == laptop
    driver.join("Other")
    for cookie, tap in [(None, "another"), (None, ""), (driver.tokens["Other"], "")]:
        with pytest.raises(NotFound):
            redeem(driver, link, cookie, tap)


def test_a_link_expires_and_is_replaced_by_the_next(driver, laptop):
    earlier = driver.write(transfers.issue, laptop, driver.now)
    driver.write(transfers.replace, laptop, driver.now, "a cookie", "transfer")
    link = driver.write(transfers.issue, laptop, driver.now)
    for token, when in [
        (earlier, driver.now),
        (link, driver.now + transfers.LIFETIME),
        ("\0\ud800", driver.now),
    ]:
        with pytest.raises(NotFound):
            redeem(driver, token, when=when)


def test_opening_ones_own_link_neither_loses_anything_nor_spends_it(driver, laptop):
    saved = driver.finish(laptop)
    link = driver.write(transfers.issue, laptop, driver.now)
    assert redeem(driver, link, driver.tokens["Laptop"]) == redeem(driver, link) == laptop
    assert driver.read(game_store.get, laptop, saved.id) == saved


def test_a_recovery_link_works_again_and_again_and_outlives_transfer_links(driver, laptop):
    link = driver.write(transfers.issue, laptop, driver.now, None, "recovery")
    redeem(driver, driver.write(transfers.issue, laptop, driver.now))
    for years in (0, 10):
        assert redeem(driver, link, when=driver.now + timedelta(days=365 * years)) == laptop


@pytest.mark.parametrize("kind", ["transfer", "recovery"])
def test_a_link_is_not_stored_and_only_its_maker_can_show_it_again(driver, laptop, kind):
    cookie, other = driver.tokens["Laptop"], driver.write(players.add_device, laptop)
    link = driver.write(transfers.issue, laptop, driver.now, cookie, kind)
    assert driver.read(transfers.links, laptop, kind, driver.now, [cookie], []).secret == link
    assert driver.read(transfers.links, laptop, kind, driver.now, [other], []).secret is None
    with driver.database.reading() as records:
        stored = str([records.core.execute(table.select()).all() for table in SCHEMA.sorted_tables])
    assert link not in stored and cookie not in stored


def test_both_recovery_links_outlive_a_merge_and_are_revoked_together(driver, laptop):
    phone = driver.join("Phone")
    links = [
        driver.write(transfers.issue, player, driver.now, None, "recovery") for player in (laptop, phone)
    ]
    driver.merge(laptop, phone)
    assert [redeem(driver, link) for link in links] == [laptop, laptop]
    driver.write(transfers.revoke, laptop, "recovery")
    for link in links:
        with pytest.raises(NotFound):
            redeem(driver, link)


def test_a_move_that_waits_for_a_transfer_finds_the_merged_player(driver, laptop):
    if driver.database.file:
        pytest.skip("SQLite's writers never overlap")
    driver.join("Phone")
    claim = Claim(driver.write(transfers.issue, laptop, driver.now), driver.tokens["Phone"])
    waiting = text(
        "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    with ThreadPoolExecutor() as threads:
        with driver.database.writing() as records:
            transfers.redeem(records, claim, driver.now, merging.begin)
            mover = threads.submit(
                driver.write, lambda records: players.find(records, claim.cookie, lock=True)
            )
            wait_until(lambda: driver.read(lambda records: records.core.scalar(waiting)))
        assert mover.result() == laptop


@pytest.mark.parametrize("count", [2, 3])
def test_transfers_that_cross_all_succeed(driver, count):
    def use(claim):
        together.wait()
        if leaving := driver.write(transfers.redeem, claim, driver.now, merging.begin).leaving:
            chores.finish(driver.database, leaving)

    for attempt in range(1, 6):
        ring = [driver.join(f"Device {number}") for number in range(count)]
        links = [driver.write(transfers.issue, player, driver.now) for player in ring]
        claims = [Claim(links[number - 1], driver.tokens[player.name]) for number, player in enumerate(ring)]
        together = Barrier(count)
        with ThreadPoolExecutor(count) as threads:
            list(threads.map(use, claims))
        assert len({driver.read(players.find, claim.cookie).id for claim in claims}) == 1
        assert driver.rows_in(PlayerRow) == attempt
