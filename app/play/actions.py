"""Starting and playing games."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from fastapi.concurrency import run_in_threadpool

from app.engine.deals import random_number
from app.engine.errors import Busy, IllegalMove, Unreadable
from app.engine.game import Deal, Game, Step
from app.engine.position import Move
from app.engine.purpose import FREE, Purpose
from app.engine.rule_set import RuleSet
from app.games.winnable import winnable_numbers
from app.platform.database.connection import Records
from app.platform.searches.answers import Search
from app.play import addresses, pauses, purposes, store, strict
from app.play.players import presses
from app.play.players.store import Player
from app.play.press import Press
from app.play.steps import QueuedStep
from app.play.store import BegunAlready, SavedGame, Stale
from app.play.visit import Visit
from app.play.zones import zone_of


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
    for prepare in visit.site.hooks.before_begin:
        prepare(visit, deal)
    with visit.writing_as_player() as (records, player):
        return store.begin(records, visit.site.hooks, player, deal, purpose, visit.now)


def get(visit: Visit, game_id: str) -> SavedGame:
    """One of the visitor's games. Refuses a sealed one, so that no page gives it away by mistake."""
    game = get_even_if_sealed(visit, game_id)
    if game.is_sealed:
        raise purposes.NotAllowed("This game is strict, so that must wait until it is over for everyone.")
    return game


def get_even_if_sealed(visit: Visit, game_id: str) -> SavedGame:
    """As `get`, for a caller that shows no more than the table, and heeds the game's terms."""
    with visit.reading() as (records, player):
        game = store.get(records, player, game_id)
    store.require_begun(game, visit.now)
    if not (game.is_sealed and game.deadline and (game.ended_at or visit.now >= game.deadline)):
        return game
    strict.catch_up(visit.site, [game.id])
    with visit.reading() as (records, player):
        return store.get(records, player, game_id)


def latest(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    """What the deal's link opens: the player's latest game of it, or else an unsaved one."""
    with visit.reading() as (records, player):
        return store.latest(records, player, deal) or store.unsaved(
            records, visit.site.hooks, player, deal, purpose
        )


def named(visit: Visit, press: Press) -> SavedGame:
    """The game that a table names: by its id, or by its deal while it is unsaved."""
    return get(visit, press.game) if press.game else latest(visit, *_unsaved_deal(press))


def to_act_on(visit: Visit, press: Press) -> SavedGame:
    """The game that a table names. Refuses one that has been given up."""
    game = named(visit, press)
    if game.superseded:
        raise Stale("You have started this deal again since, which ended that game.")
    return game


def to_show(visit: Visit, press: Press) -> SavedGame:
    """The game that a table names. One that has been given up makes way for what its page now opens."""
    game = get_even_if_sealed(visit, press.game) if press.game else named(visit, press)
    return latest(visit, game.deal, game.purpose) if game.superseded else game


def _unsaved_deal(press: Press) -> tuple[Deal, Purpose]:
    deal = addresses.read_deal(press.rules, press.deal, press.cards)
    return deal, purposes.read(press.purpose, deal)


def paused(visit: Visit, deal: Deal) -> list[SavedGame]:
    with visit.reading() as (records, player):
        return pauses.hiding(records, player, deal)


def ask_if_paused(visit: Visit, deal: Deal) -> None:
    """Asks before a page shows cards that a paused game has put away."""
    if found := paused(visit, deal):
        raise pauses.Paused(found)


def end_pauses(visit: Visit, deal: Deal) -> None:
    """Starts the clock of each paused game that has these cards."""
    if paused(visit, deal):
        with visit.writing() as (records, player):
            for game in pauses.hiding(records, player, deal):
                pauses.resume(records, game, visit.now)


def undoing(to: int | None) -> Step:
    """The step that takes back the last move, or all but the first `to`."""

    def undo(game: Game) -> Game:
        purposes.require(game, "undo")
        return game.undo(to)

    return undo


def redoing(game: Game) -> Game:
    purposes.require(game, "undo")
    return game.redo()


async def advance(visit: Visit, game_id: str, revision: int, step: Step, mark: str = "") -> SavedGame:
    """Plays, undoes or redoes in a saved game, and returns once that is on disk."""
    queued = QueuedStep(
        visit.token, game_id, revision, pauses.discreet(step), visit.now, zone_of(visit), mark
    )
    return await visit.site.move_writer.write(queued)


async def advance_at_table(visit: Visit, press: Press, step: Step) -> SavedGame:
    if press.game:
        return await advance(visit, press.game, press.revision, pauses.unless_paused(step), press.mark)
    return await run_in_threadpool(_advance_unsaved, visit, press, step)


def _advance_unsaved(visit: Visit, press: Press, step: Step) -> SavedGame:
    """Saves the game of a table that was opened by its link, and takes its first step."""
    deal, purpose = _unsaved_deal(press)
    for prepare in visit.site.hooks.before_begin:
        prepare(visit, deal)
    try:
        with visit.writing_as_player() as (records, player):
            game = store.latest(records, player, deal)
            if game and game.last_press not in ("", press.mark):
                raise Stale("This game has moved on, perhaps in another tab, so nothing was changed.")
            game = game or _begun(visit, records, player, deal, purpose, press.mark)
            return store.advance(
                records,
                visit.site.hooks,
                player,
                game,
                press.revision,
                step,
                visit.now,
                press.mark,
                zone_of(visit),
            )
    except BegunAlready:
        # The answer that was lost had the new player's cookie in it.
        with visit.writing() as (records, stranger):
            if stranger or not (claimed := presses.claim(records, press.mark, visit.now)):
                raise
        visit.set_cookie(claimed)
        return get(visit, press.mark)  # A game is named after the press that began it.


def restart(visit: Visit, press: Press) -> SavedGame:
    """Gives up the game that the player is looking at, and begins its deal again."""
    if press.game:
        with visit.writing() as (records, player):
            game = store.get(records, player, press.game)
            assert player, "only a player has games"
            purposes.require(game, "restart")
            if not game.superseded and game.revision and game.revision == press.revision:
                again = _begun(visit, records, player, game.deal, game.purpose, press.mark, game.id)
                return store.keep_strategy(records, again, game.strategy)
    if (shown := to_show(visit, press)).revision:
        raise Stale("This game has moved on, perhaps in another tab, so it was not restarted.")
    return shown  # It is at its start already, as when the same press arrives twice.


def mark_strategy(visit: Visit, press: Press) -> SavedGame:
    """Stores the strategy that the player names, or none, with the game. That is no aid."""
    game = to_show(visit, press)  # A sealed game may be marked too.
    if game.id != press.game:
        game = to_act_on(visit, press)
    strategy = game.coach.read_strategy(press.strategy)
    if press.strategy.strip() and not strategy:
        raise Unreadable(f"{game.deal.rules.title} has nothing to mark.")
    if not game.id:
        for prepare in visit.site.hooks.before_begin:
            prepare(visit, game.deal)
    with visit.writing_as_player() as (records, player):
        if game.id:
            game = store.get(records, player, game.id)
        else:
            game = latest_or_begun(visit, records, player, game.deal, game.purpose)
        return store.keep_strategy(records, game, strategy)


def change_clock(
    visit: Visit, press: Press, change: Callable[[Records, SavedGame, datetime], SavedGame]
) -> SavedGame:
    """Pauses or resumes. Neither changes the cards, so a tab that is behind may do either."""
    if not (game := to_act_on(visit, press)).id:
        return game
    with visit.writing() as (records, player):
        return change(records, store.get(records, player, game.id), visit.now)


def play_on_from(visit: Visit, game_id: str, live: tuple[str, int], moves: tuple[Move, ...]) -> SavedGame:
    """Stands a reviewed game after `moves`; in a new game, if that one was strict or has been given up.

    `live` is the id and revision of the deal's live game, as the review's page saw it.
    """
    with visit.writing() as (records, player):
        reviewed = store.get(records, player, game_id)
        assert player, "only a player has games"
        purposes.require(reviewed, "restart" if reviewed.deadline else "undo")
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
        if reviewed.superseded or reviewed.deadline:
            game = _begun(visit, records, player, reviewed.deal, reviewed.purpose, in_place_of=game.id)
            game = store.keep_strategy(records, game, reviewed.strategy)
        if game.moves == moves:
            return game
        wanted = _standing_after(reviewed, moves)
        return store.advance(
            records,
            visit.site.hooks,
            player,
            game,
            game.revision,
            pauses.unless_paused(lambda _: wanted),
            visit.now,
            zone=zone_of(visit),
        )


def _standing_after(game: Game, moves: tuple[Move, ...]) -> Game:
    """The game after `moves`, keeping for Redo whatever still follows on."""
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
    return store.begin(records, visit.site.hooks, player, deal, purpose, visit.now, press, in_place_of)
