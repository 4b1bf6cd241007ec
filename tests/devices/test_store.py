from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from sqlalchemy import text

from app.engine.errors import NotFound
from app.features.devices import store as transfers
from app.features.devices.store import Claim
from app.play import store as games
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.site.account import chores, merging
from app.site.features import SCHEMA
from tests.servers import wait_until


@pytest.fixture
def laptop(club):
    return club.join("Laptop")


def redeem(club, *claim, when=None):
    return club.read(
        players.find, club.write(transfers.redeem, Claim(*claim), when or club.now, merging.begin).cookie
    )


def test_a_link_works_once_and_looking_does_not_use_it(club, laptop):
    link = club.write(transfers.issue, laptop, club.now)
    assert club.read(transfers.owner, Claim(link), club.now) == laptop
    assert redeem(club, link) == club.read(players.find, club.tokens["Laptop"]) == laptop
    with pytest.raises(NotFound):
        redeem(club, link)


def test_a_spent_link_answers_only_the_tap_that_spent_it(club, laptop):
    link = club.write(transfers.issue, laptop, club.now)
    assert redeem(club, link, None, "tap") == redeem(club, link, None, "tap") == laptop
    club.join("Other")
    for cookie, tap in [(None, "another"), (None, ""), (club.tokens["Other"], "")]:
        with pytest.raises(NotFound):
            redeem(club, link, cookie, tap)


def test_a_link_expires_and_is_replaced_by_the_next(club, laptop):
    earlier, link = (club.write(transfers.issue, laptop, club.now) for _ in range(2))
    for token, when in [(earlier, club.now), (link, club.now + transfers.LIFETIME), ("\0\ud800", club.now)]:
        with pytest.raises(NotFound):
            redeem(club, token, when=when)


def test_opening_ones_own_link_neither_loses_anything_nor_spends_it(club, laptop):
    saved = club.finish(laptop)
    link = club.write(transfers.issue, laptop, club.now)
    assert redeem(club, link, club.tokens["Laptop"]) == redeem(club, link) == laptop
    assert club.read(games.get, laptop, saved.id) == saved


def test_a_recovery_link_works_again_and_again_and_outlives_transfer_links(club, laptop):
    link = club.write(transfers.issue, laptop, club.now, None, "recovery")
    redeem(club, club.write(transfers.issue, laptop, club.now))
    for years in (0, 10):
        assert redeem(club, link, when=club.now + timedelta(days=365 * years)) == laptop


@pytest.mark.parametrize("kind", ["transfer", "recovery"])
def test_a_link_is_not_stored_and_only_its_maker_can_show_it_again(club, laptop, kind):
    cookie, other = club.tokens["Laptop"], club.write(players.add_device, laptop)
    link = club.write(transfers.issue, laptop, club.now, cookie, kind)
    assert club.read(transfers.current, laptop, club.now, cookie, kind).token == link
    assert club.read(transfers.current, laptop, club.now, other, kind).token is None
    with club.database.reading() as records:
        stored = str([records.core.execute(table.select()).all() for table in SCHEMA.sorted_tables])
    assert link not in stored and cookie not in stored


def test_both_recovery_links_outlive_a_merge_and_are_revoked_together(club, laptop):
    phone = club.join("Phone")
    links = [club.write(transfers.issue, player, club.now, None, "recovery") for player in (laptop, phone)]
    club.merge(laptop, phone)
    assert [redeem(club, link) for link in links] == [laptop, laptop]
    club.write(transfers.revoke, laptop, "recovery")
    for link in links:
        with pytest.raises(NotFound):
            redeem(club, link)


def test_a_move_that_waits_for_a_transfer_finds_the_merged_player(club, laptop):
    if club.database.file:
        pytest.skip("SQLite's writers never overlap")
    club.join("Phone")
    claim = Claim(club.write(transfers.issue, laptop, club.now), club.tokens["Phone"])
    waiting = text(
        "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )
    with ThreadPoolExecutor() as threads:
        with club.database.writing() as records:
            transfers.redeem(records, claim, club.now, merging.begin)
            mover = threads.submit(club.write, lambda records: players.find(records, claim.cookie, lock=True))
            wait_until(lambda: club.read(lambda records: records.core.scalar(waiting)))
        assert mover.result() == laptop


@pytest.mark.parametrize("count", [2, 3])
def test_transfers_that_cross_all_succeed(club, count):
    def use(claim):
        together.wait()
        if leaving := club.write(transfers.redeem, claim, club.now, merging.begin).leaving:
            chores.finish(club.database, leaving)

    for attempt in range(1, 6):
        ring = [club.join(f"Device {number}") for number in range(count)]
        links = [club.write(transfers.issue, player, club.now) for player in ring]
        claims = [Claim(links[number - 1], club.tokens[player.name]) for number, player in enumerate(ring)]
        together = Barrier(count)
        with ThreadPoolExecutor(count) as threads:
            list(threads.map(use, claims))
        assert len({club.read(players.find, claim.cookie).id for claim in claims}) == 1
        assert club.rows_in(PlayerRow) == attempt
