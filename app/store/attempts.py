"""A player's attempts at deals: a game, plus what replaying it cannot tell."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, Select, and_, bindparam, exists, func, insert, select, update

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

# Statements on the path of a game are built once, since building one takes longer than running it.
_OWN = select(GAMES).where(GAMES.c.player_id == bindparam("player"))
_BY_ID = _OWN.where(GAMES.c.id == bindparam("game"))
_SAVE = update(GAMES).where(GAMES.c.id == bindparam("game"))
_SAME_CARDS = and_(
    GAMES.c.player_id == bindparam("player"),
    GAMES.c.cards == bindparam("deck"),
    GAMES.c.rules.in_(bindparam("rule_sets")),
)
_IS_LATEST = and_(_SAME_CARDS, GAMES.c.deal.is_not_distinct_from(bindparam("number")), ~GAMES.c.superseded)
_LATEST = select(GAMES).where(_IS_LATEST)
_SUPERSEDE = update(GAMES).where(_IS_LATEST).values(superseded=True)
# One game with these cards is practice for any other that is under way, under another house rule, say.
_MARK_PRACTISED = (
    update(GAMES)
    .where(
        _SAME_CARDS,
        GAMES.c.id != bindparam("game"),
        GAMES.c.finish_id.is_(None),
        GAMES.c.aid == Aid.NONE.value,
    )
    .values(aid=Aid.UNDO.value)
)
_PAST_AID = select(
    exists().where(
        HELPS.c.player_id == bindparam("player"),
        HELPS.c.family == bindparam("family"),
        HELPS.c.cards == bindparam("deck"),
    ),
    select(func.count(GAMES.c.begun_at)).where(_SAME_CARDS).scalar_subquery(),
)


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
    found = _load(connection, player, _LATEST, **_this_deal(deal)) if player else []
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
    connection.execute(_SUPERSEDE, {"player": player.id} | _this_deal(deal))
    attempt = Attempt(new_id(), Game(deal), aid=aid_at_start(connection, player, deal))
    identity = {"id": attempt.id, "player_id": player.id, "plan": "", "superseded": False, "touched_at": now}
    connection.execute(insert(GAMES), identity | deal_columns(deal) | _progress_columns(attempt))
    # Typed cards may have no move at all.
    return attempt if attempt.game.status == "playing" else _save(connection, player, attempt, attempt, now)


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
        connection.execute(
            _MARK_PRACTISED, {"player": player.id, "game": attempt.id} | _these_cards(game.deal)
        )
    advanced = replace(
        attempt, game=game, revision=revision + 1, aid=aid, finish_id=None, begun_at=attempt.begun_at or now
    )
    return _save(connection, player, attempt, advanced, now)


def aid_at_start(connection: Connection, player: Player | None, deal: Deal) -> Aid:
    """The aid that the player brings to these cards."""
    if player is None:
        return Aid.NONE
    helped, games_begun = connection.execute(_PAST_AID, {"player": player.id} | _these_cards(deal)).one()
    return Aid.SOLVER if helped else Aid.UNDO if games_begun else Aid.NONE


def note_help(connection: Connection, player: Player, deal: Deal) -> None:
    """From now on every game of the player's with these cards is solver-aided. Past finishes stand."""
    row = {"player_id": player.id, "family": deal.rules.family.name, "cards": " ".join(deal.deck)}
    connection.execute(upsert(connection.dialect.name, HELPS).on_conflict_do_nothing(), row)
    mark = update(GAMES).where(_SAME_CARDS).values(aid=Aid.SOLVER)
    connection.execute(mark, {"player": player.id} | _these_cards(deal))


def keep_plan(connection: Connection, attempt: Attempt, plan: tuple[Move, ...]) -> None:
    connection.execute(_SAVE, {"game": attempt.id, "plan": " ".join(plan)})


def _save(
    connection: Connection, player: Player, stored: Attempt, attempt: Attempt, now: datetime
) -> Attempt:
    if attempt.game.status != "playing":
        score, begun_at = attempt.game.position.score, attempt.begun_at or now
        finish = Finish(new_id(), attempt.id, player.id, attempt.game, score, attempt.aid, begun_at, now)
        finishes.add(connection, finish)
        boards.enter(connection, player, finish)
        attempt = replace(attempt, finish_id=finish.id)
        if finish.aid < Aid.SOLVER and (attempt.best_score is None or score < attempt.best_score):
            attempt = replace(attempt, best_score=score)
    # SQLite rewrites the indexes of each column that is set, even to the value it had.
    changes = dict(_progress_columns(attempt).items() - _progress_columns(stored).items())
    connection.execute(_SAVE, {"game": attempt.id, "touched_at": now} | changes)
    return attempt


def _progress_columns(attempt: Attempt) -> dict[str, Any]:
    return {
        "moves": " ".join(attempt.game.moves),
        "undone": " ".join(attempt.game.undone),
        "revision": attempt.revision,
        "aid": attempt.aid.value,
        "finish_id": attempt.finish_id,
        "best_score": attempt.best_score,
        "begun_at": attempt.begun_at,
    }


def _this_deal(deal: Deal) -> dict[str, object]:
    """Values for _IS_LATEST."""
    columns = deal_columns(deal)
    return {"deck": columns["cards"], "rule_sets": [deal.rules.name], "number": columns["deal"]}


def _these_cards(deal: Deal) -> dict[str, object]:
    """Values for _SAME_CARDS that take in the whole family."""
    family = deal.rules.family
    names = [name for name, rules in RULE_SETS.items() if rules.family == family]
    return {"deck": " ".join(deal.deck), "rule_sets": names, "family": family.name}


def _load(connection: Connection, player: Player, query: Select[Any], **values: object) -> list[Attempt]:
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
