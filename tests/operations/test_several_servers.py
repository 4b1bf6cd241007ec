from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle
from threading import Barrier

import pytest

from app.platform.database import schema
from app.platform.database.connection import Database
from tests.servers import running_server


@pytest.mark.thorough
def test_one_game_played_alternately_through_two_servers(database_url, visitor):
    with running_server(database_url) as one, running_server(database_url) as other:
        game, turns = visitor.begin(one), cycle([other, one])
        while game["legal_moves"]:
            game = visitor.move(next(turns), game)
        assert visitor.look(one, game) == visitor.look(other, game) == game
        [entry] = visitor.board(one)
        assert (entry["finish"], entry["score"]) == (game["finish"], game["score"])
        assert visitor.board(other) == [entry]


def test_servers_that_start_together_do_not_race_on_migrations(blank_url):
    together = Barrier(4)

    def start(_):
        # Each has its own connections and locks, as a process would.
        with closing(Database(blank_url)) as database:
            together.wait()
            schema.migrate(database)
            return schema.format_in_use(database)

    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(start, range(4)))) == 1
