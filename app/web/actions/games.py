"""Starting and playing games."""

from typing import NamedTuple

from app.analysis.pool import Busy
from app.analysis.winnable import winnable_numbers
from app.game import Deal
from app.purpose import FREE, Purpose
from app.rules.deals import random_number
from app.rules.errors import IllegalMove, NotFound
from app.rules.rule_sets import RuleSet
from app.store import games
from app.store.database import Records
from app.store.games import SavedGame, Stale, Step
from app.store.players import Player
from app.web.visit import Visit


class Seen(NamedTuple):
    """The game that a player was looking at when they acted."""

    deal: Deal
    purpose: Purpose
    id: str  # Empty if it was not saved yet.
    revision: int


def new_deal(visit: Visit, rules: RuleSet, *, winnable: bool) -> Deal:
    if not winnable:
        return Deal.numbered(rules, random_number())
    if not (number := visit.site.winnable_deals.take(rules)):
        numbers = winnable_numbers(rules, visit.site.settings.search_seconds)
        number = visit.answer(visit.search(("winnable", rules), lambda _: next(numbers, 0)))
    if not number:
        raise Busy
    return Deal.numbered(rules, number)


def begin(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    visit.spend("new games")
    with visit.writing_as_player() as (records, player):
        return games.begin(records, player, deal, purpose, visit.now)


def get(visit: Visit, game_id: str) -> SavedGame:
    with visit.reading() as (records, player):
        return games.get(records, player, game_id)


def latest(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    """What the deal's link opens: the player's latest game of it, or else an unsaved one."""
    with visit.reading() as (records, player):
        return games.latest(records, player, deal) or games.unsaved(records, player, deal, purpose)


def advance(visit: Visit, game_id: str, revision: int, step: Step, deal: Deal | None = None) -> SavedGame:
    with visit.writing() as (records, player):
        game = games.get(records, player, game_id)
        assert player, "only a player has games"
        if deal not in (None, game.deal):
            raise NotFound("That game belongs to another deal.")
        return games.advance(records, player, game, revision, step, visit.now)


def advance_seen(visit: Visit, seen: Seen, step: Step) -> SavedGame:
    """The first step on a table that was opened by its link saves the game."""
    if seen.id:
        return advance(visit, seen.id, seen.revision, step, seen.deal)
    with visit.writing_as_player() as (records, player):
        game = latest_or_begun(visit, records, player, seen.deal, seen.purpose)
        return games.advance(records, player, game, seen.revision, step, visit.now)


def restart(visit: Visit, seen: Seen) -> SavedGame:
    """Gives up the game that the player is looking at, and no other."""
    if not (untouched := latest(visit, seen.deal, seen.purpose)).revision:
        return untouched
    with visit.writing_as_player() as (records, player):
        current = games.latest(records, player, seen.deal)
        if current is None or (current.id, current.revision) != (seen.id, seen.revision):
            raise Stale("This game has moved on, perhaps in another tab, so it was not restarted.")
        return _begun(visit, records, player, current.deal, current.purpose)


def play_on(visit: Visit, game_id: str, move_count: int) -> SavedGame:
    """Goes back to a position of a reviewed game, in a new game if that one has been given up."""
    with visit.writing() as (records, player):
        game = games.get(records, player, game_id)
        assert player, "only a player has games"
        if game.aid.is_own_work:
            # Its moves would otherwise be a ranked game played in no time.
            raise IllegalMove("Only a game that has been reviewed can be played on from.")
        earlier = game.undo(move_count)
        if game.superseded:
            game = _begun(visit, records, player, game.deal, game.purpose)
        if earlier.moves == game.moves:
            return game
        return games.advance(records, player, game, game.revision, lambda _: earlier, visit.now)


def latest_or_begun(
    visit: Visit, records: Records, player: Player, deal: Deal, purpose: Purpose
) -> SavedGame:
    return games.latest(records, player, deal) or _begun(visit, records, player, deal, purpose)


def _begun(visit: Visit, records: Records, player: Player, deal: Deal, purpose: Purpose) -> SavedGame:
    visit.spend("new games")
    return games.begin(records, player, deal, purpose, visit.now)
