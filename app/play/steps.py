"""A step is a move, an undo or a redo. This is the only way in which a game's moves change."""

from dataclasses import replace
from datetime import UTC, datetime, tzinfo

from app.engine.errors import IllegalMove, Stale
from app.engine.game import Step
from app.engine.sentence import Sentence
from app.platform.database.connection import Records
from app.play import aid, store, strict
from app.play.players.store import Player
from app.play.purposes import terms_of
from app.play.saved_game import SavedGame, utc_offset

MOST_REVISIONS = 5000


def take(
    records: Records,
    player: Player,
    game: SavedGame,
    revision: int,
    step: Step,
    now: datetime,
    zone: tzinfo = UTC,
) -> SavedGame:
    return store.save(records, game, stepped(records, player, game, revision, step, now, zone), now)


def stepped(
    records: Records, player: Player, game: SavedGame, revision: int, step: Step, now: datetime, zone: tzinfo
) -> SavedGame:
    """The game after the step, for the caller to save. Any refusal comes before anything is written."""
    if not game.ran_out_of_time:  # If it did, `require_in_play` has a better message.
        require_current(game, revision)
    if revision >= MOST_REVISIONS:
        raise IllegalMove(
            Sentence(
                "A game is limited to %(most)s moves and undos. Restart to play on.",
                most=MOST_REVISIONS,
            )
        )
    strict.require_begun(game, now)
    after = step(game)
    strict.require_in_play(game, now)
    help_had = game.aid if game.begun_at else aid.at_first_move(records, player, game)
    advanced = replace(
        game.resumed(now) if game.paused_at else game,
        moves=after.moves,
        undone=after.undone,
        past_strategies=after.past_strategies,
        revision=revision + 1,
        aid=aid.after_step(help_had, game, after),
        finish_id=None,
        begun_at=game.begun_at or now,
        utc_offset=game.utc_offset if game.begun_at else utc_offset(now, zone),
    )
    if guide := terms_of(game).guide:
        guide.after_step(records, player, advanced)
    if not advanced.outcome.is_over:
        return advanced
    if game.deadline:
        return strict.end(records, player, game, advanced, now)
    return store.finished(records, player, advanced, now, zone)


def require_current(game: SavedGame, revision: int | None = None) -> None:
    """Refuses a game that has been given up, or that has changed since that revision."""
    if game.superseded:
        raise Stale(Sentence("You have started this deal again since, which ended that game."))
    if revision not in (None, game.revision):
        raise Stale(Sentence("This game has moved on, perhaps in another tab, so nothing was changed."))
