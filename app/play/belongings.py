"""How a player's games, finishes, help and devices are merged, exported and deleted."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from sqlalchemy import Column
from sqlmodel import col, select

from app.platform.database.connection import Records
from app.play import aid
from app.play.aid import Aid
from app.play.players import handover
from app.play.players.belonging import Belonging, Exported, NotExported
from app.play.players.handover import Merge
from app.play.players.rows import DeviceRow
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow, HelpRow

_GAMES_AT_A_TIME = 100


def _games(records: Records, player: Player) -> Iterator[dict[str, object]]:
    """Those that had a move or were strict, the newest first."""
    begun_at = col(GameRow.begun_at)
    played = select(GameRow).filter_by(player_id=player.id).where(begun_at.is_not(None))
    query = played.order_by(begun_at.desc()).execution_options(yield_per=_GAMES_AT_A_TIME)
    with records.exec(query) as rows:
        for games in rows.partitions():
            finishes = _finishes_by_game(records, [game.id for game in games])
            yield from (_game(game) | {"finishes": finishes[game.id]} for game in games)


def _finishes_by_game(records: Records, game_ids: list[str]) -> dict[str, list[dict[str, object]]]:
    query = select(FinishRow).where(col(FinishRow.game_id).in_(game_ids)).order_by(col(FinishRow.finished_at))
    found = defaultdict(list)
    for finish in records.exec(query):
        found[finish.game_id].append(_finish(finish))
    return found


def _game(row: GameRow) -> dict[str, object]:
    return {
        "id": row.id,
        "rules": row.rules,
        "deal": None if row.is_sealed else row.deal,
        **({} if row.deal else {"cards": row.cards}),  # A numbered deal's would give away the stock.
        "moves": row.moves.split(),
        "aid": Aid(row.aid).label,
        "begun_at": row.begun_at,
        "utc_offset_minutes": row.utc_offset,
        "strategy": row.strategy,
    }


def _finish(row: FinishRow) -> dict[str, object]:
    elapsed = (row.finished_at - row.begun_at) // timedelta(milliseconds=1)
    return {
        "id": row.id,
        "moves": row.moves.split(),
        "score": row.score,
        "aid": Aid(row.aid).label,
        "seconds": max(0, elapsed - row.paused_milliseconds) / 1000,
        "finished_at": row.finished_at,
    }


def _hand_over_games(records: Records, column: Column[Any], merge: Merge) -> None:
    ids = [key.id for key in handover.move_some(records, column, merge)]
    aid.after_merge(
        records, merge.target, records.exec(select(GameRow.cards).where(col(GameRow.id).in_(ids))).all()
    )


def _hand_over_help(records: Records, column: Column[Any], merge: Merge) -> None:
    aid.after_merge(records, merge.target, [key.cards for key in handover.move_some(records, column, merge)])


BELONGINGS = [
    # Pruning has its own test of which games matter.
    Belonging(GameRow, Exported("games", _games), hand_over=_hand_over_games, prevents_pruning=False),
    Belonging(DeviceRow, NotExported("Hashes of secrets."), turn=-1, prevents_pruning=False),
    Belonging(FinishRow, NotExported("Each is within its game.")),
    Belonging(
        HelpRow,
        NotExported("Each game tells its aid, and the cards would give away the stock."),
        hand_over=_hand_over_help,
    ),
]
