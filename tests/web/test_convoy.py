"""Moves that share a transaction must fare as if each had its own."""

import asyncio

import pytest
from anyio.from_thread import start_blocking_portal
from sqlalchemy import event

from app.rules.errors import IllegalMove
from app.store import players
from app.store.rows.players import PlayerRow
from app.web.convoy import Convoys
from tests.servers import wait_until


@pytest.fixture
def portal():
    with start_blocking_portal() as portal:
        yield portal


def together(portal, club, *works):
    async def all_at_once():
        convoys = Convoys(club.database)
        return await asyncio.gather(*map(convoys.write, works), return_exceptions=True)

    return portal.start_task_soon(all_at_once)


def joining(club):
    return lambda records: players.create(records, club.now)[0]


def test_they_share_one_commit_and_a_refusal_goes_only_to_its_own(portal, club):
    def refuse(_records):
        raise IllegalMove("No.")

    commits = []
    event.listen(club.database.engine, "commit", commits.append)
    outcomes = together(portal, club, joining(club), refuse, joining(club)).result()

    assert [type(outcome) for outcome in outcomes] == [players.Player, IllegalMove, players.Player]
    assert (club.rows_in(PlayerRow), len(commits)) == (2, 1)


def test_a_fault_after_a_write_leaves_nothing_and_spoils_no_other(portal, club):
    def fail(records):
        joining(club)(records)
        raise KeyError

    outcomes = together(portal, club, joining(club), fail, joining(club)).result()

    assert [type(outcome) for outcome in outcomes] == [players.Player, KeyError, players.Player]
    assert club.rows_in(PlayerRow) == 2


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_player_who_is_locked_elsewhere_holds_up_nobody_else(portal, club):
    wren = club.join("Wren")
    with club.database.writing() as holder:
        players.find(holder, club.tokens["Wren"], lock=True)
        moves = together(
            portal, club, lambda records: players.find(records, club.tokens["Wren"], lock=True), joining(club)
        )
        wait_until(lambda: club.rows_in(PlayerRow) == 2)
    assert moves.result()[0] == wren
