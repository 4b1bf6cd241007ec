import multiprocessing
from contextlib import closing
from itertools import cycle

from app.store import schema
from app.store.database import Database
from tests.servers import running_server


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
    processes = multiprocessing.get_context("spawn")
    together = processes.Barrier(4)
    starters = [processes.Process(target=migrate_with_others, args=[blank_url, together]) for _ in range(4)]
    for starter in starters:
        starter.start()
    for starter in starters:
        starter.join()
    assert [starter.exitcode for starter in starters] == [0, 0, 0, 0]


def migrate_with_others(url, together):
    with closing(Database(url)) as database:
        together.wait(60)
        schema.migrate(database)
        schema.require_current(database)
