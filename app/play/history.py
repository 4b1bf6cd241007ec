"""Lists of a player's games: those to carry on, and past ones with the finish by which each counts."""

from datetime import datetime
from typing import NamedTuple

from sqlmodel import col, select, tuple_, update
from sqlmodel.sql.expression import SelectOfScalar

from app.engine.rule_set import RuleSet
from app.platform.database.connection import Records
from app.play import finishes, purposes, store
from app.play.aid import USUAL_BOARD
from app.play.finishes import Finish
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow
from app.play.saved_game import SavedGame

_BEGUN, _ID = col(GameRow.begun_at), col(GameRow.id)
_IS_UNGUIDED = col(GameRow.purpose).not_in(purposes.GUIDED)


class Played(NamedTuple):
    game: SavedGame
    finish: Finish | None  # Its best, which stands even if undo has since reopened the game.


class Page(NamedTuple):
    played: list[Played]
    next_after: str | None  # The id of its last game, if there are older ones.


def page(records: Records, player: Player | None, count: int, after: str = "") -> Page:
    """Games that had a move, the newest first. A page starts after a given game, so new ones shift none."""
    last_seen = store.get(records, player, after) if after else None
    if player is None:
        return Page([], None)
    query = select(GameRow).filter_by(player_id=player.id).where(_BEGUN.is_not(None), _IS_UNGUIDED)
    if last_seen and last_seen.begun_at:
        query = query.where(last_seen.begun_at >= _BEGUN, (last_seen.begun_at > _BEGUN) | (after > _ID))
    rows = records.exec(query.order_by(_BEGUN.desc(), _ID.desc()).limit(count + 1)).all()
    listed = [SavedGame.of(row) for row in rows[:count]]
    best = finishes.best_of_each(records, [game.id for game in listed])
    played = [Played(game, best.get(game.id)) for game in listed]
    return Page(played, listed[-1].id if len(rows) > count else None)


def every_game(records: Records, player: Player | None, count: int, before: str = "") -> list[SavedGame]:
    """The newest first, after the one whose id is `before`. One with no move goes by when it was dealt."""
    last_seen = records.get(GameRow, store.get(records, player, before).id) if before else None
    if player is None:
        return []
    found: list[GameRow] = []
    for moment, is_dated_so in ((_BEGUN, _BEGUN.is_not(None)), (col(GameRow.touched_at), _BEGUN.is_(None))):
        query = select(GameRow).filter_by(player_id=player.id).where(is_dated_so)
        if last_seen:
            query = query.where(tuple_(moment, _ID) < _place(last_seen))
        found += records.exec(query.order_by(moment.desc(), _ID.desc()).limit(count))
    return [SavedGame.of(row) for row in sorted(found, key=_place, reverse=True)[:count]]


def _place(row: GameRow) -> tuple[datetime, str]:
    return row.begun_at or row.touched_at, row.id


def unfinished(records: Records, player: Player, count: int) -> list[SavedGame]:
    """Games that can be resumed, the last touched first."""
    return [SavedGame.of(row) for row in records.exec(_unfinished(player).where(_IS_UNGUIDED).limit(count))]


def to_resume(records: Records, player: Player, rules: RuleSet) -> SavedGame | None:
    """The ranked game that "Play" resumes."""
    query = _unfinished(player).where(GameRow.rules == rules.name, col(GameRow.purpose).in_(purposes.RANKED))
    row = records.exec(query.limit(1)).first()
    return SavedGame.of(row) if row else None


def has_won(records: Records, player: Player, rules: RuleSet) -> bool:
    """Whether they have won a whole numbered deal without the solver."""
    wins = select(FinishRow.game_id).filter_by(
        player_id=player.id, rules=rules.name, score=rules.family.winning_score
    )
    own = wins.where(FinishRow.aid <= USUAL_BOARD.value, col(FinishRow.deal).is_not(None))
    return records.exec(own.limit(1)).first() is not None


def subjects_won(records: Records, player: Player | None, rules: RuleSet, kind: str) -> set[str]:
    """The subjects of a purpose that the player has won, with any aid."""
    won = select(GameRow.subject).filter_by(purpose=kind, best_score=rules.family.winning_score)
    return set(records.exec(won.filter_by(player_id=player.id).distinct())) if player else set()


def bring_forward(records: Records, game_id: str, now: datetime) -> None:
    """Of two games of one deal, makes this the one that the deal's address opens."""
    records.exec(update(GameRow).filter_by(id=game_id).values(touched_at=now))


def _unfinished(player: Player) -> SelectOfScalar[GameRow]:
    query = select(GameRow).filter_by(player_id=player.id, superseded=False, finish_id=None, ended_at=None)
    return query.order_by(col(GameRow.touched_at).desc())
