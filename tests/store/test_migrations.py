"""What migrations work out for the rows of earlier formats."""

from contextlib import closing
from datetime import UTC, datetime, timedelta
from importlib import import_module

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlmodel import delete, select

from app.engine.game import Game
from app.features.boards.rows import StandingRow
from app.features.daily import known_deals
from app.features.league.rows import WeekRow
from app.platform.database import schema
from app.platform.database.connection import Database
from app.play import aid
from app.play.players import store as players
from app.site.account import moderation
from tests.records import ACCORDION, DEAL_1, DEAL_2, moves_scoring
from tests.release import recording


def test_a_player_whom_the_first_release_hid_gets_the_standings_that_play_would_have_given(driver):
    def standings():
        return driver.read(lambda records: set(records.core.execute(select(StandingRow))))

    def migrate(records):
        records.core.exec_driver_sql("ALTER TABLE daily_finishes ADD on_board boolean DEFAULT true")
        with Operations.context(MigrationContext.configure(records.core)):
            import_module("migrations.versions.0008_standings_of_hidden_players").upgrade()

    wren, vole = driver.join("Wren"), driver.join("Vole")
    driver.finish(wren, 13, DEAL_2)
    driver.now = datetime.now(UTC) + timedelta(days=1)  # Its boards are still open, even if midnight passes.
    driver.write(known_deals.remember, ACCORDION, driver.now.date(), 1)
    driver.finish(vole, 12)
    driver.play(
        wren, driver.step(wren, driver.finish(wren, 12), lambda _: Game(DEAL_1)), moves_scoring(DEAL_1, 10)
    )
    driver.write(aid.note_help, wren, DEAL_2)
    driver.finish(wren, 1, DEAL_2)
    driver.write(moderation.set_hidden, wren, True)
    played = standings()
    driver.write(lambda records: records.exec(delete(StandingRow).filter_by(player_id=wren.id)))
    driver.write(migrate)
    assert standings() == played
    driver.write(moderation.set_hidden, wren, False)
    assert driver.ranking() == [("Wren", 10), ("Vole", 12)]


def test_an_earlier_week_gets_the_totals_of_first_tries_that_play_would_have_given(driver):
    def totals():
        return driver.read(lambda records: set(records.core.execute(select(WeekRow))))

    def migrate(records):
        records.exec(delete(WeekRow).filter_by(most_aid=0))
        records.core.exec_driver_sql("ALTER TABLE league_days ADD is_programs boolean DEFAULT false")
        with Operations.context(MigrationContext.configure(records.core)):
            import_module("migrations.versions.0014_league_views_and_offsets")._give_each_view_its_totals()

    wren, vole = driver.join("Wren"), driver.join("Vole")
    for number in (1, 2):
        driver.write(known_deals.remember, ACCORDION, driver.now.date() + timedelta(number - 1), number)
    driver.play(wren, driver.begin(wren), moves_scoring(DEAL_1, 12)[:1])
    for player, score in ((wren, 13), (vole, 21)):
        driver.finish(player, 12)
        driver.finish(player, score, DEAL_2)
    played = totals()
    assert sorted((row.most_aid, row.total) for row in played) == [(0, 132), (0, 133), (1, 125), (1, 132)]
    driver.write(migrate)
    assert totals() == played


@recording.on_each_engine
def test_a_recorded_games_best_score_becomes_that_of_any_finish(engine, tmp_path):
    def answer(query):
        with database.engine.connect() as connection:
            return connection.exec_driver_sql(query).all()

    left_out = """SELECT id FROM games
        WHERE coalesce(best_score, 99) != (SELECT min(score) FROM finishes WHERE game_id = games.id)"""
    with recording.recorded_database("0015", engine, tmp_path) as url, closing(Database(url)) as database:
        assert answer(left_out)
        reviewed = answer("SELECT id, strategy FROM games JOIN kept_reviews ON game_id = id")
        schema.migrate(database)
        assert answer(left_out) == []
        assert answer("SELECT game_id, strategy FROM kept_reviews") == reviewed != []
        assert answer("SELECT DISTINCT past_strategies FROM games") == [("",)]


def test_a_name_that_an_earlier_release_made_up_is_not_the_players_own(driver):
    def migrate(records):
        for column in ("has_own_name", "language"):
            records.core.exec_driver_sql(f"ALTER TABLE players DROP {column}")
        with Operations.context(MigrationContext.configure(records.core)):
            import_module("migrations.versions.0023_languages").upgrade()

    names = ["Wistful Wren", "Wren"]
    for name in names:
        driver.join(name)
    driver.write(migrate)
    assert [driver.read(players.find, driver.tokens[name]).has_own_name for name in names] == [False, True]
