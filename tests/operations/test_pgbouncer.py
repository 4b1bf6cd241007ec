"""Behind PgBouncer in transaction mode, with nothing to set."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.platform.database import connection as database_module
from app.platform.database.connection import Database, Outage
from tests.operations.visitor import Visitor
from tests.pgbouncer import pgbouncer
from tests.postgres import POSTGRES_SERVER, scratch_database
from tests.records import StoreDriver
from tests.servers import run_command, running_server

pytestmark = pytest.mark.skipif(not POSTGRES_SERVER, reason="TEST_POSTGRES_URL names no server")


def test_a_site_is_made_played_on_and_copied(tmp_path):
    def play(deal):
        with Visitor() as visitor:
            game = visitor.begin(server, deal=str(deal))
            while game["legal_moves"]:
                game = visitor.move(server, game)
            return visitor.board(server)

    with scratch_database() as direct, pgbouncer(direct) as url:
        with running_server(url) as server, ThreadPoolExecutor(4) as threads:
            assert max(map(len, threads.map(play, range(1, 5)))) == 4
            assert "ERROR" not in server.output
        assert "finishes: 4" in run_command(url, "copy-to", f"sqlite:///{tmp_path}/copy.db").stdout


def test_a_lock_is_not_waited_for_for_ever_and_no_setting_is_left_behind(postgres_url, monkeypatch):
    monkeypatch.setattr(database_module, "PATIENCE_SECONDS", 1)
    with pgbouncer(postgres_url) as url, closing(Database(url)) as pooled:
        with closing(Database(postgres_url)) as direct, direct.engine.begin() as holder:
            holder.exec_driver_sql("LOCK TABLE players")
            for _ in range(2):
                with pytest.raises(Outage):
                    StoreDriver(pooled).join("Wren")
        assert StoreDriver(pooled).join("Wren").name == "Wren"
        for _ in range(2):
            with pooled.engine.connect() as connection:
                assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "0"


def test_a_direct_connection_keeps_its_prepared_statements(postgres_url):
    with closing(Database(postgres_url)) as database, database.reading() as records:
        assert records.core.connection.prepare_threshold is not None
