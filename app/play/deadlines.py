"""Ends strict games that are out of time, and unseals those that are over for everyone.

No request arrives at a deadline, so a page that shows such a game first updates it. A page does that for
a few games at most, and shows without it if the database cannot be written. The caretaker does the rest.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import col, select, true

from app.platform.database import batches
from app.platform.database.connection import Outage, Records
from app.play import store, strict
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_PRESENT, Player
from app.play.rows import IS_SEALED, GameRow
from app.play.running_site import Site
from app.play.visit import Visit

_AT_A_TIME = 4  # More than anyone plays at once.


def catch_up(site: Site, game_ids: Collection[str]) -> None:
    _catch_up_some(site, col(GameRow.id).in_(game_ids), len(game_ids))


def catch_up_player(visit: Visit) -> None:
    """Call it before listing the visitor's games."""
    with visit.reading() as (records, player):
        theirs = col(GameRow.player_id) == (player.id if player else "")
        has_sealed = player and records.exec(select(GameRow.id).where(IS_SEALED, theirs).limit(1)).first()
    if has_sealed:
        _catch_up_some(visit.site, theirs, _AT_A_TIME)


def catch_up_all(site: Site, should_stop: Callable[[], bool]) -> None:
    due = _due(site, true(), None)
    while due and not should_stop():
        with batches.turn(site.database) as records:
            _bring_up_to_date(records, due[:_AT_A_TIME], site.clock())
        due = due[_AT_A_TIME:]


def _catch_up_some(site: Site, which: ColumnElement[bool], most: int) -> None:
    if due := _due(site, which, most):
        with suppress(Outage), site.database.writing() as records:
            _bring_up_to_date(records, due, site.clock())


def _due(site: Site, which: ColumnElement[bool], most: int | None) -> Sequence[tuple[str, str]]:
    """Each player's id, with their game's."""
    query = select(GameRow.player_id, GameRow.id).join(PlayerRow).where(IS_SEALED, IS_PRESENT, which)
    with site.database.reading() as records:
        return records.exec(query.where(~strict.is_being_played(site.clock())).limit(most)).all()


def _bring_up_to_date(records: Records, due: Sequence[tuple[str, str]], now: datetime) -> None:
    locked = players.lock(records, *(player_id for player_id, _ in due))
    for (player_id, _), game in store.among(records, [game_id for _, game_id in due]).items():
        row = locked.get(player_id)
        if row is None or row.merging_with or row.left_at:
            continue
        if game.deadline and not game.ended_at:
            strict.cut_short(records, Player.of(row), game, game.deadline)
        elif game.is_sealed:
            strict.unsealed(records, Player.of(row), game, now)
