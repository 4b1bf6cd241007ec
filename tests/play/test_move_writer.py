"""Moves that share a transaction must fare as if each had its own."""

import asyncio
from datetime import UTC

import pytest
from anyio.from_thread import start_blocking_portal
from sqlalchemy import event

from app.engine.errors import IllegalMove, NotFound
from app.engine.game import Game
from app.platform.database import batches
from app.platform.database.connection import Outage
from app.play import store as games
from app.play.aid import Aid
from app.play.move_writer import MoveWriter
from app.play.players import store as players
from app.play.players.store import Merging
from app.play.steps import QueuedStep
from app.play.store import SavedGame, Stale
from app.site.account import erasing
from app.site.hooks import HOOKS
from tests.servers import wait_until


@pytest.fixture
def together(club):
    async def all_at_once(batch):
        return await asyncio.gather(
            *map(MoveWriter(club.database, HOOKS).write, batch), return_exceptions=True
        )

    with start_blocking_portal() as portal:
        yield lambda *batch: portal.start_task_soon(all_at_once, batch)


def any_move(game):
    return game.play(game.position.moves[0])


def newcomer(club, name, step=any_move):
    game = club.begin(club.join(name))
    return QueuedStep(club.tokens[name], game.id, 0, step, club.now, UTC)


def stored(club, asked):
    return club.read(games.get, club.read(players.find, asked.token), asked.game_id)


def kinds(outcomes):
    return [type(outcome) for outcome in outcomes.result()]


def test_they_share_one_commit_and_a_refusal_goes_only_to_its_own(together, club):
    batch = [newcomer(club, "Wren"), newcomer(club, "Vole", Game.undo), newcomer(club, "Hare")]
    commits = []
    event.listen(club.database.engine, "commit", commits.append)

    assert kinds(together(*batch)) == [SavedGame, IllegalMove, SavedGame]
    assert len(commits) == 1
    assert [stored(club, asked).revision for asked in batch] == [1, 0, 1]


def test_steps_that_change_different_columns_are_all_saved(together, club):
    undoer, mover, beginner = (newcomer(club, name) for name in ("Wren", "Vole", "Hare"))
    together(undoer, mover).result()
    batch = [undoer._replace(revision=1, step=Game.undo), mover._replace(revision=1), beginner]

    assert together(*batch).result() == [stored(club, asked) for asked in batch]
    assert [stored(club, asked).aid for asked in batch] == [Aid.UNDO, Aid.NONE, Aid.NONE]


def test_two_steps_against_one_revision_act_once_even_from_two_devices(together, club):
    asked = newcomer(club, "Wren")
    other_device = club.write(players.add_device, club.read(players.find, asked.token))

    assert kinds(together(asked, asked, asked._replace(token=other_device))) == [SavedGame, Stale, Stale]
    assert stored(club, asked).revision == 1


def test_nobody_moves_in_a_game_that_is_not_theirs_to_play(together, club, monkeypatch):
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 1)  # So that the merge stays open.
    wren, vole, leaver, merging = (newcomer(club, name) for name in ("Wren", "Vole", "Hare", "Newt"))
    club.write(erasing.begin, club.read(players.find, leaver.token), club.now)
    club.begin_merge(*(club.read(players.find, each.token) for each in (newcomer(club, "Mole"), merging)))
    batch = [wren._replace(token=vole.token), wren._replace(token=None), leaver, merging]

    assert kinds(together(*batch)) == [NotFound, NotFound, NotFound, Merging]
    assert stored(club, wren).revision == 0


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_no_move_of_a_batch_that_was_lost_is_answered_as_kept(together, club):
    batch = [newcomer(club, name) for name in ("Wren", "Vole")]

    def fail(_connection):
        raise OSError("The disk is full")

    event.listen(club.database.engine, "commit", fail)
    assert kinds(together(*batch)) == [Outage, Outage]
    assert [stored(club, asked).revision for asked in batch] == [0, 0]


def test_a_fault_in_one_step_spoils_no_other(together, club, caplog):
    def fail(_game):
        raise KeyError

    batch = [newcomer(club, "Wren"), newcomer(club, "Vole", fail), newcomer(club, "Hare")]

    assert kinds(together(*batch)) == [SavedGame, KeyError, SavedGame]
    assert "one by one" in caplog.text
    assert [stored(club, asked).revision for asked in batch] == [1, 0, 1]


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_player_who_is_locked_elsewhere_holds_up_nobody_else(together, club):
    wren, vole = newcomer(club, "Wren"), newcomer(club, "Vole")
    with club.database.writing() as holder:
        players.find(holder, wren.token, lock=True)
        moves = together(wren, vole)
        wait_until(lambda: stored(club, vole).revision == 1)

    assert kinds(moves) == [SavedGame, SavedGame]
