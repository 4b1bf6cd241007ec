"""What migrations work out for the rows of earlier formats."""

from datetime import UTC, datetime, timedelta
from importlib import import_module

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlmodel import delete, select

from app.engine.game import Game
from app.features.boards.rows import StandingRow
from app.features.daily import known_deals
from app.play import aid
from app.site.account import moderation
from tests.records import ACCORDION, DEAL_1, DEAL_2, moves_scoring


def test_a_player_whom_the_first_release_hid_gets_the_standings_that_play_would_have_given(club):
    def standings():
        return club.read(lambda records: set(records.core.execute(select(StandingRow))))

    def migrate(records):
        with Operations.context(MigrationContext.configure(records.core)):
            import_module("migrations.versions.0008_standings_of_hidden_players").upgrade()

    wren, vole = club.join("Wren"), club.join("Vole")
    club.finish(wren, 13, DEAL_2)
    club.now = datetime.now(UTC) + timedelta(days=1)  # Its boards are still open, even if midnight passes.
    club.write(known_deals.remember, ACCORDION, club.now.date(), 1)
    club.finish(vole, 12)
    club.play(wren, club.step(wren, club.finish(wren, 12), lambda _: Game(DEAL_1)), moves_scoring(DEAL_1, 10))
    club.write(aid.note_help, wren, DEAL_2)
    club.finish(wren, 1, DEAL_2)
    club.write(moderation.set_hidden, wren, True)
    played = standings()
    club.write(lambda records: records.exec(delete(StandingRow).filter_by(player_id=wren.id)))
    club.write(migrate)
    assert standings() == played
    club.write(moderation.set_hidden, wren, False)
    assert club.ranking() == [("Wren", 10), ("Vole", 12)]
