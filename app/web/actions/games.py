"""Starting and playing games."""

from collections.abc import Callable

from sqlalchemy import Connection

from app.game import Deal, Game
from app.rules.deals import random_number
from app.rules.errors import IllegalMove
from app.rules.rule_sets import RuleSet
from app.store import attempts
from app.store.attempts import Attempt, Stale
from app.store.players import Player
from app.store.tables import Aid
from app.web.visit import Visit

Step = Callable[[Game], Game]


def new_deal(visit: Visit, rules: RuleSet, *, winnable: bool) -> Deal:
    return Deal.numbered(rules, visit.site.winnable_deals.take(rules) if winnable else random_number())


def begin(visit: Visit, deal: Deal) -> Attempt:
    visit.spend("new games")
    with visit.writing_as_player() as (connection, player):
        return attempts.begin(connection, player, deal, visit.now)


def get(visit: Visit, game_id: str) -> Attempt:
    with visit.reading() as (connection, player):
        return attempts.get(connection, player, game_id)


def latest(visit: Visit, deal: Deal) -> Attempt:
    """What the deal's link opens: the player's latest attempt, or else an unstored one with no id."""
    with visit.reading() as (connection, player):
        found = attempts.latest(connection, player, deal)
        return found or Attempt("", Game(deal), aid=attempts.aid_at_start(connection, player, deal))


def advance(visit: Visit, game_id: str, revision: int, step: Step) -> Attempt:
    with visit.writing() as (connection, player):
        attempt = attempts.get(connection, player, game_id)
        assert player, "only a player has games"
        return attempts.advance(connection, player, attempt, revision, step, visit.now)


def advance_unstored(visit: Visit, deal: Deal, revision: int, step: Step) -> Attempt:
    """The first step on a table that was opened by its link."""
    with visit.writing_as_player() as (connection, player):
        attempt = latest_or_begun(visit, connection, player, deal)
        return attempts.advance(connection, player, attempt, revision, step, visit.now)


def restart(visit: Visit, deal: Deal, game_id: str, revision: int) -> Attempt:
    """Gives up the attempt that the player is looking at, and no other."""
    with visit.writing_as_player() as (connection, player):
        current = attempts.latest(connection, player, deal)
        if current and (current.id, current.revision) != (game_id, revision):
            raise Stale("This game has moved on, perhaps in another tab, so it was not restarted.")
        return _begun(visit, connection, player, deal)


def play_on(visit: Visit, game_id: str, move_count: int) -> Attempt:
    """Goes back to a position of a reviewed game, in a new attempt if that one has been abandoned."""
    with visit.writing() as (connection, player):
        attempt = attempts.get(connection, player, game_id)
        assert player, "only a player has games"
        if attempt.aid < Aid.SOLVER:
            # Its moves would otherwise be a ranked game played in no time.
            raise IllegalMove("Only a game that has been reviewed can be played on from.")
        game = attempt.game.rewind(move_count)
        if attempt.superseded:
            attempt = _begun(visit, connection, player, game.deal)
        if game.moves == attempt.game.moves:
            return attempt
        return attempts.advance(connection, player, attempt, attempt.revision, lambda _: game, visit.now)


def latest_or_begun(visit: Visit, connection: Connection, player: Player, deal: Deal) -> Attempt:
    return attempts.latest(connection, player, deal) or _begun(visit, connection, player, deal)


def _begun(visit: Visit, connection: Connection, player: Player, deal: Deal) -> Attempt:
    visit.spend("new games")
    return attempts.begin(connection, player, deal, visit.now)
