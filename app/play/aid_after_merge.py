"""The rules of `aid`, applied afterwards to two players who turn out to be one. Aid only ever rises here.

Games under way are judged as they are handed over. Finishes of one deck have no limit, so for those a merge
leaves itself tasks, which `app.site.account.rejudging` works through, a page in each step.
"""

from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, datetime
from enum import IntEnum
from typing import Any

from sqlalchemy import Column, Row, inspect
from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, case, col, exists, or_, select, tuple_, update

from app.games.rule_sets import RULE_SETS
from app.platform.database import batches
from app.platform.database.batches import Keys
from app.platform.database.connection import Records, upsert
from app.play import finishes
from app.play.aid import FINISH_IS_REHEARSED, GAME_IS_HELPED, GAME_IS_REHEARSED, IS_LIVE, Aid
from app.play.finishes import Finish
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.rows import FinishRow, GameRow, MergeTaskRow

Bookmark = dict[str, object] | None  # The columns that say how far a task has come. None once it is done.


class Stage(IntEnum):
    """All tasks of one stage are over before the next begins."""

    JUDGE = 0  # A deck's finishes. Those whose aid rises leave their boards.
    ENTER = 1  # The same again, so that each place goes to the finish that now deserves it.
    REFILL = 2  # A period's boards of single deals, whose best stands on that of all deals.


_OTHER = aliased(GameRow)
_LIVE_GAMES = and_(
    GameRow.player_id == bindparam("player"),
    col(GameRow.cards).in_(bindparam("decks")),
    col(GameRow.rules).in_(RULE_SETS),  # For the sake of the index.
    IS_LIVE,
)
_SHARE_HELP = update(GameRow).where(_LIVE_GAMES, GAME_IS_HELPED).values(aid=Aid.SOLVER.value)
_MARK_REHEARSED = (
    update(GameRow)
    .where(_LIVE_GAMES, GAME_IS_REHEARSED)
    .filter_by(aid=Aid.NONE.value, finish_id=None)
    .values(aid=Aid.UNDO.value)
)
_BETTER = (
    select(_OTHER)
    .filter_by(player_id=GameRow.player_id, cards=GameRow.cards, rules=GameRow.rules, superseded=False)
    .where(
        col(_OTHER.deal).is_not_distinct_from(GameRow.deal), or_(_OTHER.revision > 0, _OTHER.id > GameRow.id)
    )
)
# A deal that was only opened on one device must not stand in front of the other's game.
_SET_ASIDE_UNTOUCHED = (
    update(GameRow).where(_LIVE_GAMES, _BETTER.exists()).filter_by(revision=0).values(superseded=True)
)
_MET_BEFORE = select(GameRow.cards, GameRow.rules).where(
    col(GameRow.id).in_(bindparam("games")),
    exists().where(col(_OTHER.player_id) == bindparam("player"), col(_OTHER.cards) == GameRow.cards),
)
_IN_ORDER = col(FinishRow.finished_at), col(FinishRow.id)
_PAGE = (
    select(*_IN_ORDER, FINISH_IS_REHEARSED.label("is_rehearsed"))
    .filter_by(player_id=bindparam("player"), cards=bindparam("deck"))
    .where(
        tuple_(*_IN_ORDER)
        > tuple_(bindparam("time", type_=inspect(FinishRow).c.finished_at.type), bindparam("key"))
    )
    .order_by(*_IN_ORDER)
    .limit(bindparam("count"))
)
_RAISE_FINISH = update(FinishRow).filter_by(id=bindparam("finish")).values(aid=bindparam("risen"))
_GAME = update(GameRow).filter_by(id=bindparam("game"))
# It loses its best score, until its finishes are entered again.
_RAISE_GAME = _GAME.values(
    aid=case((col(GameRow.aid) < bindparam("risen"), bindparam("risen")), else_=GameRow.aid), best_score=None
)
_KEEP_BEST_SCORE = _GAME.where(
    or_(col(GameRow.best_score).is_(None), col(GameRow.best_score) > bindparam("score"))
).values(best_score=bindparam("score"))
_BEFORE_ANY_GAME = datetime(1970, 1, 1, tzinfo=UTC)


def hand_over_help(records: Records, column: Column[Any], merge: Merge) -> None:
    """Help had on either device holds for all games of those cards from now on."""
    decks = {key.cards for key in handover.move_some(records, column, merge)}
    records.core.execute(_SHARE_HELP, {"player": merge.target, "decks": list(decks)})


def hand_over_games(records: Records, column: Column[Any], merge: Merge) -> None:
    keys = handover.next_keys(records, column, merge)
    ids = [key.id for key in keys]
    on_both = records.core.execute(_MET_BEFORE, {"player": merge.target, "games": ids}).all()
    handover.move(records, column, merge, keys)
    decks = list(records.exec(select(GameRow.cards).where(col(GameRow.id).in_(ids))))
    records.core.execute(_SHARE_HELP, {"player": merge.target, "decks": decks})
    for change in (_MARK_REHEARSED, _SET_ASIDE_UNTOUCHED):
        records.core.execute(change, {"player": merge.target, "decks": [game.cards for game in on_both]})
    plan(records, merge, Stage.JUDGE, {f"{RULE_SETS[rules].family.name}/{deck}" for deck, rules in on_both})


def plan(records: Records, merge: Merge, stage: Stage, subjects: Collection[str]) -> None:
    if subjects:
        start = {"player_id": merge.source, "stage": stage.value, "last_key": ""}
        new = upsert(records.dialect, MergeTaskRow).on_conflict_do_nothing()
        records.core.execute(new, [start | {"subject": subject} for subject in subjects])


def judge(records: Records, merge: Merge, task: Row[Any]) -> tuple[list[Finish], Bookmark]:
    """Gives a page of finishes the aid that they would have had on one device. Returns those that rose."""
    page, theirs = next_finishes(records, merge, task)
    rehearsed, helped_at = {row.id for row in page if row.is_rehearsed}, task.helped_at
    raised = []
    for finish in theirs:
        # Help is not dated, but it came no later than the first finish that had it.
        if finish.aid == Aid.SOLVER:
            helped_at = helped_at or finish.finished_at
        is_helped = helped_at and finish.finished_at > helped_at
        deserved = Aid.SOLVER if is_helped else Aid.UNDO if finish.id in rehearsed else Aid.NONE
        if deserved > finish.aid:
            raised.append(replace(finish, aid=deserved))
    if raised:
        changes = [{"finish": each.id, "game": each.game_id, "risen": each.aid.value} for each in raised]
        for statement in (_RAISE_FINISH, _RAISE_GAME):
            records.core.execute(statement, changes)
    return raised, bookmark(page, helped_at=helped_at)


def restore_best_scores(records: Records, judged: list[Finish]) -> None:
    if scores := [{"game": each.game_id, "score": each.score} for each in judged if each.aid.is_own_work]:
        records.core.execute(_KEEP_BEST_SCORE, scores)


def next_finishes(records: Records, merge: Merge, task: Row[Any]) -> tuple[Keys, list[Finish]]:
    """A page of the deck's finishes, the earliest first, and those of them that are of the task's family."""
    family, deck = task.subject.split("/")
    place = {"time": task.last_time or _BEFORE_ANY_GAME, "key": task.last_key}
    whose = {"player": merge.target, "deck": deck, "count": batches.GAMES_AT_A_TIME}
    page = records.core.execute(_PAGE, whose | place).all()
    found = sorted(finishes.among(records, [row.id for row in page]), key=lambda finish: finish.finished_at)
    return page, [finish for finish in found if finish.rules.family.name == family]


def bookmark(page: Keys, **found: object) -> Bookmark:
    if len(page) < batches.GAMES_AT_A_TIME:
        return None
    return {"last_time": page[-1].finished_at, "last_key": page[-1].id, **found}
