"""Starting and playing games."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import replace

from fastapi.concurrency import run_in_threadpool

from app.engine.deals import random_number
from app.engine.errors import Busy, IllegalMove, Stale, Unreadable
from app.engine.game import Deal, Game, Step
from app.engine.position import Move
from app.engine.purpose import FREE, Purpose
from app.engine.reading.notation import read_move
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.games.winnable import winnable_numbers
from app.platform.database.connection import Records
from app.platform.searches.answers import Search
from app.play import addresses, aid, deadlines, purposes, steps, store, strict
from app.play.feature import ADOPTED
from app.play.move_writer import QueuedStep
from app.play.players.store import Player
from app.play.press import Press
from app.play.saved_game import SavedGame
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
    if not number:  # A new house rule need not ship any.
        number = visit.answer(Search(("winnable", rules), lambda: next(winnable_numbers(rules, seconds), 0)))
    if not number:
        raise Busy
    return Deal.numbered(rules, number)


def begin(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    with _beginning(visit, deal) as (records, player):
        return store.begin(records, player, deal, purpose, visit.now)


@contextmanager
def changing(visit: Visit, game: SavedGame) -> Iterator[tuple[Records, Player, SavedGame]]:
    """A transaction, with the game as it is stored now. A deal that was only looked at is saved first."""
    with visit.writing_as_player() if game.id else _beginning(visit, game.deal) as (records, player):
        stored = store.get(records, player, game.id) if game.id else store.latest(records, player, game.deal)
        yield records, player, stored or store.begin(records, player, game.deal, game.purpose, visit.now)


def _beginning(visit: Visit, deal: Deal) -> AbstractContextManager[tuple[Records, Player]]:
    for feature in ADOPTED:
        if feature.before_begin:
            feature.before_begin(visit, deal)
    return visit.writing_as_player()


def get(visit: Visit, game_id: str) -> SavedGame:
    """One of the visitor's games. Refuses a sealed one, so that no page gives it away by mistake."""
    game = get_even_if_sealed(visit, game_id)
    if game.is_sealed:
        raise purposes.NotAllowed(
            Sentence("This game is strict, so that must wait until it is over for everyone.")
        )
    return game


def get_even_if_sealed(visit: Visit, game_id: str) -> SavedGame:
    """As `get`, for a caller that shows no more than the table, and heeds the game's terms."""
    with visit.reading() as (records, player):
        game = store.get(records, player, game_id)
    strict.require_begun(game, visit.now)
    if not (game.is_sealed and game.deadline and (game.ended_at or visit.now >= game.deadline)):
        return game
    deadlines.catch_up(visit.site, [game.id])
    with visit.reading() as (records, player):
        return store.get(records, player, game_id)


def latest(visit: Visit, deal: Deal, purpose: Purpose = FREE) -> SavedGame:
    """What the deal's link opens: the player's latest game of it, or else an unsaved one."""
    with visit.reading() as (records, player):
        return store.latest(records, player, deal) or store.unsaved(records, player, deal, purpose)


def named(visit: Visit, press: Press) -> SavedGame:
    """The game that a press refers to: by its id, or by its deal while it is unsaved."""
    if press.game:
        return get(visit, press.game)
    unsaved = _unsaved(press)
    return latest(visit, unsaved.deal, unsaved.purpose)


def to_show(visit: Visit, press: Press) -> SavedGame:
    """As `named`, but a game that was restarted gives way to its deal's latest, unless it is strict."""
    game = get_even_if_sealed(visit, press.game) if press.game else named(visit, press)
    return latest(visit, game.deal, game.purpose) if game.superseded and not game.deadline else game


def _unsaved(press: Press) -> SavedGame:
    deal = addresses.read_deal(press.rules, press.deal, press.cards)
    return SavedGame(deal, purpose=purposes.read(press.purpose, deal))


async def move(visit: Visit, press: Press) -> SavedGame:
    played = read_move(press.move)  # Read before the transaction, so that no lock is held meanwhile.
    return await _advance(visit, press, lambda game: game.play(played))


async def undo(visit: Visit, press: Press) -> SavedGame:
    return await _advance(visit, press, lambda game: purposes.require(game, "undo").undo(press.to))


async def redo(visit: Visit, press: Press) -> SavedGame:
    return await _advance(visit, press, lambda game: purposes.require(game, "undo").redo())


async def _advance(visit: Visit, press: Press, step: Step) -> SavedGame:
    """Plays, undoes or redoes, and returns once that is on disk."""
    if not press.game:
        return await run_in_threadpool(_take_first_step, visit, press, step)
    asked = visit.token, press.game, press.revision, step, visit.now, zone_of(visit)
    return await visit.site.move_writer.write(QueuedStep(*asked, visit.press, visit.address))


def _take_first_step(visit: Visit, press: Press, step: Step) -> SavedGame:
    with changing(visit, _unsaved(press)) as (records, player, game):
        return steps.take(records, player, game, press.revision, step, visit.now, zone_of(visit))


def restart(visit: Visit, press: Press) -> SavedGame:
    """Gives up the game that the player is looking at, and begins its deal again."""
    shown = named(visit, press)
    if not shown.revision or (shown.superseded and shown.deadline):
        return latest(visit, shown.deal, shown.purpose)
    with changing(visit, shown) as (records, player, game):
        steps.require_current(game, press.revision)
        return _begin_again(visit, records, player, game, in_place_of=game.id)


def _begin_again(
    visit: Visit, records: Records, player: Player, game: SavedGame, in_place_of: str
) -> SavedGame:
    again = store.begin(records, player, game.deal, game.purpose, visit.now, in_place_of)
    return store.save(records, again, replace(again, strategy=game.strategy), visit.now)


def mark_strategy(visit: Visit, press: Press) -> SavedGame:
    """Stores the strategy that the player names, or none. That is no aid, so a sealed game may have it."""
    named_game = get_even_if_sealed(visit, press.game) if press.game else _unsaved(press)
    strategy = named_game.deal.rules.strategies.read(press.strategy)
    if press.strategy.strip() and not strategy:
        raise Unreadable(Sentence("%(game)s has nothing to mark.", game=named_game.deal.rules.title))
    with changing(visit, named_game) as (records, _, game):
        steps.require_current(game)
        return store.save(records, game, game.with_strategy(strategy), visit.now)


def pause(visit: Visit, press: Press) -> SavedGame:
    """Stops the clock, if it is running. The cards do not change, so a tab that is behind may do it."""
    with visit.writing() as (records, player):
        game = store.get(records, player, press.game)
        steps.require_current(game)
        purposes.require(game, "pause")
        if not game.begun_at or game.paused_at or game.outcome.is_over:
            return game
        return store.save(records, game, replace(game, paused_at=visit.now), visit.now)


def resume(visit: Visit, press: Press) -> SavedGame:
    with visit.writing() as (records, player):
        game = store.get(records, player, press.game)
        return store.save(records, game, game.resumed(visit.now), visit.now)


def resign(visit: Visit, press: Press) -> SavedGame:
    """Ends a strict game as it stands. One that has been ended already is left so."""
    shown = get_even_if_sealed(visit, press.game)
    if not shown.deadline:
        raise IllegalMove(Sentence("Only a rated game or a game in a race can be given up."))
    with changing(visit, shown) as (records, player, game):
        if game.outcome.status == "ended":
            return game
        steps.require_current(game, press.revision)
        strict.require_in_play(game, visit.now)
        return strict.cut_short(records, player, game, visit.now)


def play_on_from(visit: Visit, reviewed: SavedGame, live: tuple[str, int], moment: Game) -> SavedGame:
    """Takes a reviewed game back to a moment. A game that was strict or has been given up is begun again.

    `live` is the id and revision of the deal's present game, as the review's page saw it.
    """
    moves = moment.moves
    with changing(visit, reviewed) as (records, player, reviewed):
        # The moves are made all at once, so without this mark the game would set a record time.
        aid.note_help(records, player, reviewed.deal)
        successor = store.latest(records, player, reviewed.deal) if reviewed.superseded else None
        game = successor or store.get(records, player, reviewed.id)
        if game.moves == moves and not game.superseded:
            return game  # It is there already, as after the first tap of a double tap.
        # The game is still a superseded one if `prune` has removed the untouched game that replaced it.
        if live != (("", 0) if game.superseded else (game.id, game.revision)):
            raise Stale(Sentence("This game has moved on since that review, so nothing was changed."))
        if reviewed.superseded or reviewed.deadline:
            game = _begin_again(visit, records, player, reviewed, in_place_of=game.id)
        if game.moves != moves:
            wanted = _standing_after(reviewed, moves)
            game = steps.take(
                records, player, game, game.revision, lambda _: wanted, visit.now, zone_of(visit)
            )
        return store.save(records, game, game.with_strategy(moment.strategy), visit.now)


def _standing_after(game: Game, moves: tuple[Move, ...]) -> Game:
    """The game after `moves`, keeping for Redo whatever still follows on."""
    while game.moves != moves[: len(game.moves)]:
        game = game.undo()
    for move in moves[len(game.moves) :]:
        game = game.play(move)
    return game
