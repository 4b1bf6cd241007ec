"""Has the crowd play the cards of games that are waiting for it, outside any transaction.

A player who looks at their rating waits a moment for this. The caretaker does whatever is left.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlmodel import select

from app.engine.coaching.crowd import crowd_scores, par
from app.engine.errors import Busy
from app.engine.game import Deal
from app.features.ratings import ledger
from app.features.ratings.rows import IS_UNCOUNTED, UNCOUNTED_IN_ORDER, RatedGameRow
from app.games.rule_sets import RULE_SETS
from app.platform.database import batches
from app.platform.database.connection import Database, Outage, Records
from app.platform.rates import TooFast
from app.platform.searches.answers import Search
from app.play import deadlines
from app.play.players import store as players
from app.play.players.store import Merging
from app.play.rows import GameRow
from app.play.running_site import Site
from app.play.visit import Visit

_PATIENCE_SECONDS = 1
_KEEP_SECONDS = 60

_Crowd = tuple[tuple[int, ...], int]  # Its scores, and par.


def catch_up_player(visit: Visit) -> None:
    """Works out the visitor's rating before it is shown. It is brief, and may leave a game uncounted."""
    deadlines.catch_up_player(visit)
    with visit.reading() as (records, player):
        waiting = _waiting(records, player.id) if player else []
    give_up_at = time.monotonic() + _PATIENCE_SECONDS

    def ask(deal: Deal) -> _Crowd:
        search = Search(("rated crowd", deal), partial(_crowd, deal), _KEEP_SECONDS)
        return visit.answer(search, max(0, give_up_at - time.monotonic()))

    with suppress(Busy, TooFast, Outage):
        for player_id, rules in waiting:
            _work_out(visit.site.database, player_id, rules, ask, lambda: time.monotonic() > give_up_at)


def catch_up_all(site: Site, should_stop: Callable[[], bool]) -> None:
    """The caretaker's chore."""
    if site.answers.is_ready:
        with site.database.reading() as records:
            waiting = _waiting(records)
        for player_id, rules in waiting:
            with suppress(Merging):
                _work_out(site.database, player_id, rules, _crowd, should_stop)


def _waiting(records: Records, player_id: str | None = None) -> list[tuple[str, str]]:
    """Each player and rule set with a game to count."""
    query = select(RatedGameRow.player_id, RatedGameRow.rules).where(IS_UNCOUNTED).distinct()
    return list(records.exec(query.filter_by(player_id=player_id) if player_id else query))


def _work_out(
    database: Database,
    player_id: str,
    rules: str,
    crowd_of: Callable[[Deal], _Crowd],
    should_stop: Callable[[], bool],
) -> None:
    """Scores and counts the player's games, the earliest first."""
    theirs = select(RatedGameRow, GameRow.deal).join(GameRow)
    theirs = theirs.where(RatedGameRow.player_id == player_id, RatedGameRow.rules == rules)
    while not should_stop():
        with database.reading() as records:
            found = records.exec(theirs.where(IS_UNCOUNTED).order_by(*UNCOUNTED_IN_ORDER).limit(1)).first()
        if found is None:
            return
        row, number = found
        crowd = crowd_of(Deal.numbered(RULE_SETS[rules], int(number or ""))) if row.beat is None else None
        with batches.turn(database) as records:
            locked = players.lock(records, player_id).get(player_id)
            if not (locked and players.present(locked)):
                return
            ledger.count(records, row.game_id, crowd)


def _crowd(deal: Deal) -> _Crowd:
    scores, middle = crowd_scores(deal), par(deal)
    assert scores and middle is not None, "each rated game has a crowd"
    return scores, middle
