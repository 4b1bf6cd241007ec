"""What the coach has found in a player's games, and what that says of how they are coming on."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from sqlmodel import col, func, select

from app.engine.coaching.mistakes import Mistake
from app.engine.rule_set import RuleSet
from app.features.practice.rows import MistakeRow, ReviewedFinishRow
from app.games.rule_sets import classic_rule_sets
from app.platform.database.connection import Records, upsert
from app.platform.database.rows import new_id
from app.play import finishes
from app.play.finishes import Finish
from app.play.players import shared
from app.play.players.store import Player
from app.play.purposes import terms_of
from app.play.rows import FinishRow, GameRow

GAMES_WEIGHED = 20
FEWEST_TO_COMPARE = 4


@dataclass(frozen=True)
class Progress:
    rules: RuleSet
    games: int
    costliest_habit: str | None
    # Average moves before a first mistake, in the earlier half of those games and in the later.
    sound_moves: tuple[float, float] | None


def keep(records: Records, finish: Finish, mistakes: Sequence[Mistake]) -> None:
    """Stores a finish's mistakes, unless that has been done."""
    shared.hold(records)  # The browser that asked may have been signed out, so its player is not locked.
    whose = {"finish_id": finish.id, "player_id": finishes.get(records, finish.id).player_id}
    sound_moves = min((mistake.move - 1 for mistake in mistakes), default=len(finish.game.moves))
    row = whose | {"rules": finish.rules.name, "finished_at": finish.finished_at, "sound_moves": sound_moves}
    new = (
        upsert(records.dialect, ReviewedFinishRow)
        .values(row)
        .on_conflict_do_nothing()
        .returning(col(ReviewedFinishRow.finish_id))
    )
    if records.exec(new).first():
        for mistake in mistakes:
            records.insert(
                MistakeRow(
                    **whose,
                    id=new_id(),
                    move=mistake.move,
                    sweeper=finish.game.at(mistake.move - 1).strategy,
                    habit=finish.game.coach.habit_of(mistake.reason),
                    cost=mistake.cost,
                    due_at=finish.finished_at,
                    solved_since_missed=None,
                )
            )


def is_worth_keeping(records: Records, finish: Finish) -> bool:
    """Whether to store its mistakes: it is the player's own play, and its game has none stored yet."""
    if not finish.aid.is_own_work or not terms_of(finish.game).is_ranked:
        return False
    return (
        records.exec(
            select(ReviewedFinishRow.finish_id).join(FinishRow).where(FinishRow.game_id == finish.game_id)
        ).first()
        is None
    )


def latest_finishes(records: Records, player: Player, count: int) -> list[str]:
    query = select(GameRow.finish_id).where(
        GameRow.player_id == player.id, col(GameRow.begun_at).is_not(None)
    )
    return [
        found for found in records.exec(query.order_by(col(GameRow.begun_at).desc()).limit(count)) if found
    ]


def progress(records: Records, player: Player) -> list[Progress]:
    """How the player is doing in each classic game, by its latest reviewed games."""
    found = []
    for rules in classic_rule_sets():
        query = select(ReviewedFinishRow.finish_id, ReviewedFinishRow.sound_moves).filter_by(
            player_id=player.id, rules=rules.name
        )
        latest = dict(
            records.exec(query.order_by(col(ReviewedFinishRow.finished_at).desc()).limit(GAMES_WEIGHED)).all()
        )
        if latest:
            sound, half = list(latest.values()), len(latest) // 2
            halves = (fmean(sound[half:]), fmean(sound[:half])) if len(sound) >= FEWEST_TO_COMPARE else None
            found.append(Progress(rules, len(latest), _costliest_habit(records, list(latest)), halves))
    return found


def _costliest_habit(records: Records, finish_ids: list[str]) -> str | None:
    habit = col(MistakeRow.habit)
    query = select(habit).where(col(MistakeRow.finish_id).in_(finish_ids), habit.is_not(None)).group_by(habit)
    return records.exec(query.order_by(func.sum(MistakeRow.cost).desc(), habit).limit(1)).first()
