"""Strict games: a deal that nobody has seen, one try, and a deadline.

Such a game is *sealed* from its start until it is over for everyone who was given its deal. Until then:

- its terms forbid everything but moves, and withhold its number (`purposes.terms_of`);
- only the table can fetch it (`actions.get` refuses);
- it has no finish, and so no replay, challenge, preview or place on a board;
- its row has no cards, so that nothing which follows the cards, as aid does, can confirm a guess at them.

Time changes a game without any request, so whoever reads one catches it up first, and so does the caretaker.
"""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import datetime, timedelta

from sqlmodel import col, select

from app.engine.deals import LAST_NUMBER
from app.engine.errors import IllegalMove
from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.platform.database.connection import Records
from app.platform.database.rows import new_id
from app.play import store
from app.play.players import store as players
from app.play.players.store import Merging, Player
from app.play.rows import IS_SEALED, GameRow
from app.play.running_site import Site
from app.play.store import SavedGame, Stale
from app.play.visit import Visit

TIME_ALLOWED = timedelta(minutes=15)


def draw(rules: RuleSet) -> Deal:
    """A deal from so many that its number cannot be found from its cards."""
    return Deal.numbered(rules, 1 + secrets.randbelow(LAST_NUMBER))


def begin(records: Records, player_id: str, deal: Deal, purpose: Purpose, start: datetime) -> SavedGame:
    """Begins a game for a purpose that has `purposes.strict_terms`. Its cards show from `start`.

    Give a deal to all its players in one transaction: it is unsealed once none of them is playing it.
    """
    deadline = start + TIME_ALLOWED
    game = SavedGame(deal, purpose=purpose, is_sealed=True, id=new_id(), begun_at=start, deadline=deadline)
    store.add(records, player_id, game, start)
    return game


def resign(visit: Visit, game_id: str, revision: int) -> SavedGame:
    """Ends the game as it stands. One that has been ended already is left so."""
    catch_up_player(visit)
    with visit.writing() as (records, player):
        game = store.get(records, player, game_id)
        assert player, "only a player has games"
        if not game.deadline:
            raise IllegalMove("Only a rated game or a game in a race can be given up.")
        store.require_begun(game, visit.now)
        if game.outcome.status == "ended":
            return game
        if revision != game.revision:
            raise Stale("This game has moved on, perhaps in another tab, so it was not given up.")
        store.require_in_play(game, visit.now)
        return store.cut_short(records, visit.site.hooks, player, game, visit.now)


def catch_up_player(visit: Visit) -> None:
    """Brings the visitor's sealed games up to date. Call it before listing their games."""
    with visit.reading() as (records, player):
        sealed = select(GameRow.id).where(IS_SEALED, GameRow.player_id == player.id) if player else None
        game_ids = records.exec(sealed).all() if sealed is not None else []
    if game_ids:
        catch_up(visit.site, game_ids)


def catch_up_all(site: Site, should_stop: Callable[[], bool]) -> None:
    """The caretaker's chore, for the games of players who do not come back."""
    catch_up(site, None, should_stop)


def catch_up(
    site: Site, game_ids: Collection[str] | None, should_stop: Callable[[], bool] = lambda: False
) -> None:
    """Ends those games that are out of time, and unseals those that are over for everyone.

    It only reads unless one is due. Call it outside any transaction: each player's game takes its own.
    """
    now = site.clock()
    due = select(GameRow.player_id, GameRow.id).where(IS_SEALED, ~store.IS_BEING_PLAYED)
    if game_ids is not None:
        due = due.where(col(GameRow.id).in_(game_ids))
    with site.database.reading() as records:
        found = records.exec(due, params={"now": now}).all()
    for player_id, game_id in found:
        if should_stop():
            return
        with suppress(Merging), site.database.writing() as records:  # The next round finds a merged player.
            row = players.lock(records, player_id).get(player_id)
            if row and (player := players.present(row)):
                _catch_up(records, site, player, game_id, now)


def _catch_up(records: Records, site: Site, player: Player, game_id: str, now: datetime) -> None:
    game = store.among(records, [game_id]).get((player.id, game_id))
    if game and game.deadline and not game.ended_at:
        store.cut_short(records, site.hooks, player, game, game.deadline)
    elif game and game.is_sealed:
        store.unsealed(records, site.hooks, player, game, now)
