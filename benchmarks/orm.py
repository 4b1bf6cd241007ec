"""Loading and saving a game through SQLModel's session, beside Core statements that are built once."""

from collections.abc import Callable
from contextlib import closing
from datetime import UTC, datetime
from timeit import repeat

from sqlmodel import select

import app.site.features  # noqa: F401  The core needs its features.
from app.engine.game import Deal, Game
from app.engine.purpose import FREE
from app.games.rule_sets import RULE_SETS
from app.platform.database import schema
from app.platform.database.connection import Database
from app.play import steps
from app.play import store as game_store
from app.play.players import store as players
from app.play.players.rows import DeviceRow, PlayerRow
from app.play.rows import GameRow
from app.play.saved_game import SavedGame
from benchmarks.sites import blank_database, print_conditions

NOW = datetime.now(UTC)


def microseconds(work: Callable[[], None]) -> float:
    return min(repeat(work, number=200, repeat=10)) / 200 * 1e6


def main() -> None:
    print_conditions()
    with blank_database() as url, closing(Database(url)) as database:
        schema.migrate(database)
        with database.writing() as records:
            player, token = players.create(records, NOW)
            game_id = game_store.begin(
                records, player, Deal.numbered(RULE_SETS["accordion"], 1), FREE, NOW
            ).id

            def unchanged(game: Game) -> Game:
                return game

            def by_core() -> None:
                game = game_store.get(records, players.find(records, token, lock=True), game_id)
                steps.take(records, player, game, game.revision, unchanged, NOW)

            def by_sqlmodel() -> None:
                known = select(PlayerRow).join(DeviceRow).where(DeviceRow.token_hash == players.hashed(token))
                owner = records.exec(known.with_for_update()).one()
                row = records.exec(select(GameRow).filter_by(id=game_id, player_id=owner.id)).one()
                row.revision, row.touched_at = SavedGame.of(row).revision + 1, NOW
                records.flush()

            for work in (by_core, by_sqlmodel):
                print(f"{work.__name__:12} {microseconds(work):5.0f} µs a move")


if __name__ == "__main__":
    main()
