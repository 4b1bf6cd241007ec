"""A player's attempts at deals: a game, plus what replaying it cannot tell."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, and_, bindparam, insert, select, update

from app.game import Deal, Game
from app.rules.errors import IllegalMove, NotFound, Refusal
from app.rules.position import Move
from app.rules.rule_sets import RULE_SETS, RuleSet
from app.store import boards, finishes
from app.store.database import upsert
from app.store.finishes import Finish, deal_columns, deal_from
from app.store.players import Player
from app.store.tables import GAMES, HELPS, Aid, could_be_id, new_id

MOST_REVISIONS = 5000

_OWN = select(GAMES).where(GAMES.c.player_id == bindparam("player"))
_BY_ID = _OWN.where(GAMES.c.id == bindparam("game"))
_SAVE = update(GAMES).where(GAMES.c.id == bindparam("game"))


class Stale(Refusal):
    code = "stale"


@dataclass(frozen=True)
class Attempt:
    id: str
    game: Game
    revision: int = 0
    aid: Aid = Aid.NONE
    plan: tuple[Move, ...] = ()
    superseded: bool = False
    finish_id: str | None = None
    best_score: int | None = None
    begun_at: datetime | None = None


def get(connection: Connection, player: Player | None, game_id: str) -> Attempt:
    if player and could_be_id(game_id) and (found := _load(connection, player, _BY_ID, game=game_id)):
        return found[0]
    raise NotFound("There is no such game of yours. A game belongs to the browser whose cookie began it.")


def latest(connection: Connection, player: Player | None, deal: Deal) -> Attempt | None:
    found = _load(connection, player, _OWN.where(_latest_at(deal))) if player else []
    return found[0] if found else None


def unfinished(
    connection: Connection, player: Player, count: int, rules: RuleSet | None = None
) -> list[Attempt]:
    """Attempts at numbered deals that can be resumed, the last touched first."""
    query = _OWN.where(GAMES.c.superseded == False, GAMES.c.finish_id.is_(None), GAMES.c.deal.is_not(None))  # noqa: E712
    if rules:
        query = query.where(GAMES.c.rules == rules.name)
    return _load(connection, player, query.order_by(GAMES.c.touched_at.desc()).limit(count))


def played(connection: Connection, player: Player, count: int | None = None) -> list[Attempt]:
    """Attempts that had a move, the newest first."""
    query = _OWN.where(GAMES.c.begun_at.is_not(None)).order_by(GAMES.c.begun_at.desc())
    return _load(connection, player, query.limit(count))


def begin(connection: Connection, player: Player, deal: Deal, now: datetime) -> Attempt:
    """A new attempt, which abandons the one before."""
    connection.execute(
        update(GAMES).where(GAMES.c.player_id == player.id, _latest_at(deal)).values(superseded=True)
    )
    attempt = Attempt(new_id(), Game(deal), aid=aid_at_start(connection, player, deal))
    identity = {"id": attempt.id, "player_id": player.id, "plan": "", "superseded": False}
    connection.execute(insert(GAMES), identity | deal_columns(deal) | _progress_columns(attempt, now))
    # Typed cards may have no move at all.
    return attempt if attempt.game.status == "playing" else _save(connection, player, attempt, now)


def advance(
    connection: Connection,
    player: Player,
    attempt: Attempt,
    revision: int,
    step: Callable[[Game], Game],
    now: datetime,
) -> Attempt:
    """The one way in which a stored game changes: `step` plays, undoes or redoes."""
    if attempt.superseded:
        raise Stale("You have started this deal again since, which ended that attempt.")
    if revision != attempt.revision:
        raise Stale("This game has moved on, perhaps in another tab, so nothing was changed.")
    if revision >= MOST_REVISIONS:
        raise IllegalMove(f"A game is limited to {MOST_REVISIONS:,} moves and undos. Restart to play on.")
    game, aid = step(attempt.game), attempt.aid
    if len(game.moves) < len(attempt.game.moves):
        aid = max(aid, Aid.UNDO)
    if attempt.begun_at is None:
        # The same cards may have been played elsewhere since this attempt was opened.
        aid = max(aid, aid_at_start(connection, player, game.deal))
    advanced = replace(
        attempt, game=game, revision=revision + 1, aid=aid, finish_id=None, begun_at=attempt.begun_at or now
    )
    return _save(connection, player, advanced, now)


def aid_at_start(connection: Connection, player: Player | None, deal: Deal) -> Aid:
    """The aid that the player brings to these cards."""
    if player is None:
        return Aid.NONE
    if connection.execute(select(HELPS).filter_by(**_help_row(player, deal))).first():
        return Aid.SOLVER
    moved = select(GAMES.c.begun_at).where(_with_same_cards(player, deal))
    return Aid.UNDO if any(connection.scalars(moved).all()) else Aid.NONE


def note_help(connection: Connection, player: Player, deal: Deal) -> None:
    """From now on every game of the player's with these cards is solver-aided. Past finishes stand."""
    connection.execute(upsert(connection, HELPS).on_conflict_do_nothing(), _help_row(player, deal))
    connection.execute(update(GAMES).where(_with_same_cards(player, deal)).values(aid=Aid.SOLVER))


def keep_plan(connection: Connection, attempt: Attempt, plan: tuple[Move, ...]) -> None:
    connection.execute(_SAVE, {"game": attempt.id, "plan": " ".join(plan)})


def _save(connection: Connection, player: Player, attempt: Attempt, now: datetime) -> Attempt:
    if attempt.game.status != "playing":
        score, begun_at = attempt.game.position.score, attempt.begun_at or now
        finish = Finish(new_id(), attempt.id, player.id, attempt.game, score, attempt.aid, begun_at, now)
        finishes.add(connection, finish)
        boards.enter(connection, player, finish)
        attempt = replace(attempt, finish_id=finish.id)
        if finish.aid < Aid.SOLVER and (attempt.best_score is None or score < attempt.best_score):
            attempt = replace(attempt, best_score=score)
    connection.execute(_SAVE, {"game": attempt.id} | _progress_columns(attempt, now))
    return attempt


def _progress_columns(attempt: Attempt, now: datetime) -> dict[str, Any]:
    return {
        "moves": " ".join(attempt.game.moves),
        "undone": " ".join(attempt.game.undone),
        "revision": attempt.revision,
        "aid": attempt.aid.value,
        "finish_id": attempt.finish_id,
        "best_score": attempt.best_score,
        "begun_at": attempt.begun_at,
        "touched_at": now,
    }


def _latest_at(deal: Deal) -> ColumnElement[bool]:
    return and_(~GAMES.c.superseded, *(GAMES.c[name] == value for name, value in deal_columns(deal).items()))


def _with_same_cards(player: Player, deal: Deal) -> ColumnElement[bool]:
    family = [name for name, rules in RULE_SETS.items() if rules.family == deal.rules.family]
    return and_(
        GAMES.c.player_id == player.id, GAMES.c.cards == " ".join(deal.deck), GAMES.c.rules.in_(family)
    )


def _help_row(player: Player, deal: Deal) -> dict[str, str]:
    return {"player_id": player.id, "family": deal.rules.family.name, "cards": " ".join(deal.deck)}


def _load(connection: Connection, player: Player, query: Select[Any], **values: str) -> list[Attempt]:
    return [_attempt_from(row) for row in connection.execute(query, {"player": player.id, **values})]


def _attempt_from(row: Row[*tuple[Any, ...]]) -> Attempt:
    return Attempt(
        id=row.id,
        game=Game(deal_from(row), tuple(row.moves.split()), tuple(row.undone.split())),
        revision=row.revision,
        aid=Aid(row.aid),
        plan=tuple(row.plan.split()),
        superseded=row.superseded,
        finish_id=row.finish_id,
        best_score=row.best_score,
        begun_at=row.begun_at,
    )
