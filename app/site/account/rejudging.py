"""After a merge, judges the finishes of decks that both players had, and tells the features what rose."""

from datetime import date
from typing import Any

from sqlalchemy import Column, Row
from sqlmodel import col, delete, select, update

from app.features.boards import standings
from app.features.daily import store as daily
from app.platform.database.connection import Records
from app.play import aid_after_merge
from app.play.aid_after_merge import Bookmark, Stage, plan
from app.play.players.belonging import Belonging, NotExported
from app.play.players.handover import Merge
from app.play.rows import MergeTaskRow


def _work_on(records: Records, column: Column[Any], merge: Merge) -> None:
    """Takes the next task a page further. All other rows are the target's by now."""
    first = (
        select(MergeTaskRow)
        .where(column == merge.source)
        .order_by(col(MergeTaskRow.stage), MergeTaskRow.subject)
    )
    task = records.core.execute(first.limit(1)).one()
    do_page = {Stage.JUDGE: _judge, Stage.ENTER: _enter, Stage.REFILL: _refill}[task.stage]
    this = {"player_id": merge.source, "stage": task.stage, "subject": task.subject}
    if bookmark := do_page(records, merge, task):
        records.core.execute(update(MergeTaskRow).filter_by(**this).values(bookmark))
    else:
        records.core.execute(delete(MergeTaskRow).filter_by(**this))


def _judge(records: Records, merge: Merge, task: Row[Any]) -> Bookmark:
    raised, bookmark = aid_after_merge.judge(records, merge, task)
    if raised:
        daily.note_aid(records, raised)
        given_up = standings.withdraw(records, merge.target, raised)
        plan(records, merge, Stage.ENTER, [task.subject])
        plan(records, merge, Stage.REFILL, {f"{at.period}/{at.rules}/{at.since}" for at in given_up})
    return bookmark


def _enter(records: Records, merge: Merge, task: Row[Any]) -> Bookmark:
    page, theirs = aid_after_merge.next_finishes(records, merge, task)
    standings.enter_all(records, theirs, merge.at.date())
    aid_after_merge.restore_best_scores(records, theirs)
    return aid_after_merge.bookmark(page)


def _refill(records: Records, merge: Merge, task: Row[Any]) -> Bookmark:
    period, rules, since = task.subject.split("/")
    boards = {"player_id": merge.target, "period": period, "rules": rules, "since": date.fromisoformat(since)}
    next_deal = standings.offer_to_all_deals(records, boards, task.last_key)
    return {"last_key": next_deal} if next_deal else None


TASKS = Belonging(MergeTaskRow, NotExported("It lasts only as long as a merge."), hand_over=_work_on, turn=1)
