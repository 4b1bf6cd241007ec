"""Moves that share a transaction must fare as if each had its own."""

import asyncio
from collections import Counter
from datetime import UTC

import pytest
from anyio.from_thread import start_blocking_portal
from sqlalchemy import event

from app.engine.errors import IllegalMove, NotFound, Stale
from app.engine.game import Game
from app.platform.database import batches
from app.platform.database.connection import Outage
from app.platform.rates import Rates
from app.play import store as game_store
from app.play.aid import Aid
from app.play.move_writer import MoveWriter, QueuedStep
from app.play.players import store as players
from app.play.players.store import Merging
from app.play.saved_game import SavedGame
from app.site.account import erasing
from tests.servers import wait_until


@pytest.fixture
def together(driver):
    async def all_at_once(batch):
        return await asyncio.gather(
            *map(MoveWriter(driver.database, Rates(0)).write, batch), return_exceptions=True
        )

    with start_blocking_portal() as portal:
        yield lambda *batch: portal.start_task_soon(all_at_once, batch)


def any_move(game):
    return game.play(game.position.moves[0])


def newcomer(driver, name, step=any_move):
    game = driver.begin(driver.join(name))
    return QueuedStep(driver.tokens[name], game.id, 0, step, driver.now, UTC)


def stored(driver, asked):
    return driver.read(game_store.get, driver.read(players.find, asked.token), asked.game_id)


def kinds(outcomes):
    return [type(outcome) for outcome in outcomes.result()]


def test_they_share_one_commit_and_a_refusal_goes_only_to_its_own(together, driver):
    batch = [newcomer(driver, "Wren"), newcomer(driver, "Vole", Game.undo), newcomer(driver, "Hare")]
    commits = []
    event.listen(driver.database.engine, "commit", commits.append)

    assert kinds(together(*batch)) == [SavedGame, IllegalMove, SavedGame]
    assert len(commits) == 1
    assert [stored(driver, asked).revision for asked in batch] == [1, 0, 1]


def test_steps_that_change_different_columns_are_all_saved(together, driver):
    undoer, mover, beginner = (newcomer(driver, name) for name in ("Wren", "Vole", "Hare"))
    together(undoer, mover).result()
    batch = [undoer._replace(revision=1, step=Game.undo), mover._replace(revision=1), beginner]

    assert together(*batch).result() == [stored(driver, asked) for asked in batch]
    assert [stored(driver, asked).aid for asked in batch] == [Aid.UNDO, Aid.NONE, Aid.NONE]


def test_two_steps_against_one_revision_act_once_even_from_two_devices(together, driver):
    asked = newcomer(driver, "Wren")
    other_device = driver.write(players.add_device, driver.read(players.find, asked.token))

    outcomes = kinds(together(asked, asked, asked._replace(token=other_device)))
    assert Counter(outcomes) == {SavedGame: 1, Stale: 2}
    assert stored(driver, asked).revision == 1


def test_nobody_moves_in_a_game_that_is_not_theirs_to_play(together, driver, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 1)  # So that the merge stays open.
    wren, vole, leaver, merging = (newcomer(driver, name) for name in ("Wren", "Vole", "Hare", "Newt"))
    driver.write(erasing.begin, driver.read(players.find, leaver.token), driver.now)
    driver.begin_merge(
        *(driver.read(players.find, each.token) for each in (newcomer(driver, "Mole"), merging))
    )
    batch = [wren._replace(token=vole.token), wren._replace(token=None), leaver, merging]

    assert kinds(together(*batch)) == [NotFound, NotFound, NotFound, Merging]
    assert stored(driver, wren).revision == 0


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_no_move_of_a_batch_that_was_lost_is_answered_as_kept(together, driver):
    batch = [newcomer(driver, name) for name in ("Wren", "Vole")]

    def fail(_connection):
        raise OSError("The disk is full")

    event.listen(driver.database.engine, "commit", fail)
    assert kinds(together(*batch)) == [Outage, Outage]
    assert [stored(driver, asked).revision for asked in batch] == [0, 0]


def test_a_fault_in_one_step_spoils_no_other(together, driver, caplog):
    def fail(_game):
        raise KeyError

    batch = [newcomer(driver, "Wren"), newcomer(driver, "Vole", fail), newcomer(driver, "Hare")]

    assert kinds(together(*batch)) == [SavedGame, KeyError, SavedGame]
    assert "one by one" in caplog.text
    assert [stored(driver, asked).revision for asked in batch] == [1, 0, 1]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_player_who_is_locked_elsewhere_holds_up_nobody_else(together, driver):
    wren, vole = newcomer(driver, "Wren"), newcomer(driver, "Vole")
    with driver.database.writing() as holder:
        players.find(holder, wren.token, lock=True)
        moves = together(wren, vole)
        wait_until(lambda: stored(driver, vole).revision == 1)

    assert kinds(moves) == [SavedGame, SavedGame]
