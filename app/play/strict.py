"""Strict games: a deal that nobody has seen, one try, and a deadline.

Such a game is *sealed* from its start until it is over for everyone who was given its deal. Until then:

- its terms forbid everything but moves, and withhold its number (`purposes.terms_of`);
- only the table can fetch it (`actions.get` refuses);
- it has no finish, and so no replay, preview or place on a board;
- its row does not hold its cards, so no query by cards can confirm a guess at them.
"""

import secrets
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import col, select, true

from app.engine.deals import LAST_NUMBER
from app.engine.errors import IllegalMove
from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.games.rule_sets import rule_sets_of
from app.platform.database.connection import Records
from app.platform.database.rows import new_id
from app.play import aid, hooks, store
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_ERASED, Player
from app.play.purposes import NotAllowed
from app.play.rows import IS_SEALED, GameRow
from app.play.saved_game import SavedGame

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


def require_begun(game: SavedGame, now: datetime) -> None:
    if game.is_sealed and game.begun_at and now < game.begun_at:
        raise NotAllowed(Sentence("The cards of this game do not show until its start."))


def require_in_play(game: SavedGame, now: datetime) -> None:
    """Refuses a strict game that is over, or should be."""
    if game.ended_at and not game.ran_out_of_time:
        raise IllegalMove(Sentence("This game is over, and was scored as it stood."))
    if game.ran_out_of_time or (game.deadline and now >= game.deadline):
        raise IllegalMove(Sentence("Time is up, so this game is scored as it stands."))


def require_coach_is_open(records: Records, player: Player | None, deal: Deal, now: datetime) -> None:
    """Refuses help with cards that have no number during a strict game, whose table they may copy."""
    if player and not deal.number:
        names = [rules.name for rules in rule_sets_of(deal.rules.family)]
        theirs = select(GameRow.id).filter_by(player_id=player.id, ended_at=None)
        under_way = theirs.where(IS_SEALED, col(GameRow.rules).in_(names), col(GameRow.deadline) > now)
        if records.exec(under_way.limit(1)).first():
            raise NotAllowed(
                Sentence("The coach cannot look at these cards while you have a rated game or a race.")
            )


def is_being_played(now: datetime) -> ColumnElement[bool]:
    """True of a sealed row of `games` while it, or another of its deal, is under way."""
    other = aliased(GameRow)
    is_being_deleted = select(PlayerRow).where(PlayerRow.id == other.player_id, IS_ERASED).correlate(other)
    sealed = select(other).where(other.is_sealed == true(), other.deal == GameRow.deal)
    return (
        sealed.filter_by(ended_at=None).where(col(other.deadline) > now, ~is_being_deleted.exists()).exists()
    )


def cut_short(records: Records, player: Player, game: SavedGame, at: datetime) -> SavedGame:
    """Ends the game as it stands."""
    return end(records, player, game, replace(game, revision=game.revision + 1), at)


def end(records: Records, player: Player, stored: SavedGame, game: SavedGame, at: datetime) -> SavedGame:
    game = store.save(records, stored, replace(game, ended_at=at), at)
    for follow in hooks.ON_STRICT_END:
        follow(records, player, game)
    return unsealed(records, player, game, at)


def unsealed(records: Records, player: Player, game: SavedGame, now: datetime) -> SavedGame:
    """Gives a game that is over its cards and its finish, unless others are still playing its deal."""
    assert game.ended_at, "only a game that is over is unsealed"
    if records.exec(select(GameRow.id).filter_by(id=game.id).where(is_being_played(now))).first():
        return game
    # The player may have tried it meanwhile, by typing its cards.
    opened = replace(game, is_sealed=False, aid=aid.before_playing(records, player, game.deal))
    if game.position.outcome.is_over:
        opened = store.finished(records, player, opened, game.ended_at, UTC)
    return store.save(records, game, opened, game.ended_at)
