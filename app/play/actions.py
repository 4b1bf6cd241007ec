"""Starting and playing games."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool

from app.engine.deals import random_number
from app.engine.errors import Busy, IllegalMove
from app.engine.game import Deal, Game, Step
from app.engine.position import Move
from app.engine.purpose import FREE, Purpose
from app.engine.rule_set import RuleSet
from app.features.daily import actions as days
from app.games.winnable import winnable_numbers
from app.platform.database.connection import Records
from app.platform.searches.answers import Search
from app.play import pauses, store
from app.play.players import presses
from app.play.players.store import Player
from app.play.steps import Asked
from app.play.store import BegunAlready, SavedGame, Stale
from app.play.visit import Visit
from app.play.zones import zone_of


class Seen(NamedTuple):
    """The game that a player was looking at when they acted."""

    deal: Deal
    purpose: Purpose
    id: str  # Empty if it was not saved yet.
    revision: int
    press: str = ""  # The mark of what they did, by which a retry is known.


def new_deal(visit: Visit, rules: RuleSet, *, winnable: bool) -> Deal:
    if not winnable:
        return Deal.numbered(rules, random_number())
    supply, seconds = visit.site.winnable_deals, visit.site.settings.search_seconds
    number = supply.take(rules)
    if supply.is_low(rules) and visit.site.answers.is_idle:
        with suppress(Busy):  # Nobody waits for it.
            visit.answer(Search(("refill", rules), lambda: supply.refill(rules)), patience=0, is_free=True)
    if not number:
        number = visit.answer(Search(("winnable", rules), lambda: next(winnable_numbers(rules, seconds), 0)))
    if not number:
        raise Busy
    return Deal.numbered(rules, number)


def begin(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    visit.spend("new games")
    days.recognise(visit, deal)
    with visit.writing_as_player() as (records, player):
        return store.begin(records, player, deal, purpose, visit.now)


def get(visit: Visit, game_id: str) -> SavedGame:
    with visit.reading() as (records, player):
        return store.get(records, player, game_id)


def latest(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    """What the deal's link opens: the player's latest game of it, or else an unsaved one."""
    with visit.reading() as (records, player):
        return store.latest(records, player, deal) or store.unsaved(records, player, deal, purpose)


def at_table(visit: Visit, seen: Seen) -> SavedGame:
    """As `latest`, unless the table shows another live game of the deal, as it may after a merge."""
    with visit.reading() as (records, player):
        game = store.at_table(records, player, seen.deal, seen.id)
        return game or store.unsaved(records, player, seen.deal, seen.purpose)


def paused(visit: Visit, deal: Deal) -> list[SavedGame]:
    with visit.reading() as (records, player):
        return pauses.hiding(records, player, deal)


def ask_if_paused(visit: Visit, deal: Deal) -> None:
    """For a page that is about to show these cards."""
    if found := paused(visit, deal):
        raise pauses.Paused(found)


def end_pause(visit: Visit, game: SavedGame) -> None:
    """For the API, where asking for a game's cards, or for what the solver makes of them, is playing on."""
    if game.paused_at:
        with visit.writing() as (records, player):
            pauses.resume(records, store.get(records, player, game.id), visit.now)


async def advance(
    visit: Visit, game_id: str, revision: int, step: Step, deal: Deal | None = None, press: str = ""
) -> SavedGame:
    asked = Asked(
        visit.token, game_id, revision, pauses.discreet(step), visit.now, zone_of(visit), press, deal
    )
    return await visit.site.move_writer.write(asked)


async def advance_seen(visit: Visit, seen: Seen, step: Step) -> SavedGame:
    if seen.id:
        return await advance(visit, seen.id, seen.revision, pauses.unless_paused(step), seen.deal, seen.press)
    return await run_in_threadpool(_advance_unsaved, visit, seen, step)


def _advance_unsaved(visit: Visit, seen: Seen, step: Step) -> SavedGame:
    """The first step on a table that was opened by its link saves the game."""
    days.recognise(visit, seen.deal)
    try:
        return _first_step(visit, seen, step)
    except BegunAlready:
        # The answer that was lost had the new player's cookie in it.
        with visit.writing() as (records, player):
            if player or not (claimed := presses.claim(records, seen.press, visit.now)):
                raise
        visit.set_cookie(claimed)
        return latest(visit, seen.deal, seen.purpose)


def _first_step(visit: Visit, seen: Seen, step: Step) -> SavedGame:
    with visit.writing_as_player() as (records, player):
        game = store.latest(records, player, seen.deal)
        if game and game.last_press not in ("", seen.press):
            raise Stale("This game has moved on, perhaps in another tab, so nothing was changed.")
        game = game or _begun(visit, records, player, seen.deal, seen.purpose, seen.press)
        return store.advance(
            records, player, game, seen.revision, step, visit.now, seen.press, zone_of(visit)
        )


def restart(visit: Visit, seen: Seen) -> SavedGame:
    """Gives up the game that the player is looking at, and no other."""
    if not (untouched := at_table(visit, seen)).revision:
        return untouched
    with visit.writing_as_player() as (records, player):
        current = store.at_table(records, player, seen.deal, seen.id)
        if current and not current.revision:
            return current  # The same press, sent twice, got the lock first.
        if current is None or (current.id, current.revision) != (seen.id, seen.revision):
            raise Stale("This game has moved on, perhaps in another tab, so it was not restarted.")
        return _begun(visit, records, player, current.deal, current.purpose, seen.press, current.id)


def at_the_clock(
    visit: Visit, seen: Seen, change: Callable[[Records, SavedGame, datetime], SavedGame]
) -> SavedGame:
    """Pauses or resumes. Neither changes the cards, so a tab that is behind may do either."""
    with visit.writing() as (records, player):
        if game := store.at_table(records, player, seen.deal, seen.id):
            return change(records, game, visit.now)
        return store.unsaved(records, player, seen.deal, seen.purpose)


def play_on_from(visit: Visit, game_id: str, live: tuple[str, int], moves: tuple[Move, ...]) -> SavedGame:
    """Stands a reviewed game after `moves`; in a new game, if that one has been given up.

    `live` is the id and revision of the deal's live game, as the review's page saw it.
    """
    with visit.writing() as (records, player):
        reviewed = store.get(records, player, game_id)
        assert player, "only a player has games"
        if reviewed.aid.is_own_work:
            # Its moves would otherwise be a ranked game played in no time.
            raise IllegalMove("Only a game that has been reviewed can be played on from.")
        successor = store.latest(records, player, reviewed.deal) if reviewed.superseded else None
        game = successor or reviewed
        if game.moves == moves and not game.superseded:
            return game  # Such as after the first half of a double tap.
        # One that was given up has no successor once `prune` has taken it.
        if live != (("", 0) if game.superseded else (game.id, game.revision)):
            raise Stale("This game has moved on since that review, so nothing was changed.")
        if reviewed.superseded:
            game = _begun(visit, records, player, reviewed.deal, reviewed.purpose, in_place_of=game.id)
        if game.moves == moves:
            return game
        wanted = _standing_after(reviewed, moves)
        return store.advance(
            records,
            player,
            game,
            game.revision,
            pauses.unless_paused(lambda _: wanted),
            visit.now,
            zone=zone_of(visit),
        )


def _standing_after(game: Game, moves: tuple[Move, ...]) -> Game:
    """Keeps for Redo whatever still follows on."""
    while game.moves != moves[: len(game.moves)]:
        game = game.undo()
    for move in moves[len(game.moves) :]:
        game = game.play(move)
    return game


def latest_or_begun(
    visit: Visit, records: Records, player: Player, deal: Deal, purpose: Purpose
) -> SavedGame:
    return store.latest(records, player, deal) or _begun(visit, records, player, deal, purpose)


def _begun(
    visit: Visit,
    records: Records,
    player: Player,
    deal: Deal,
    purpose: Purpose,
    press: str = "",
    in_place_of: str = "",
) -> SavedGame:
    visit.spend("new games")
    return store.begin(records, player, deal, purpose, visit.now, press, in_place_of)
