import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Barrier

import httpx
import pytest

from app.platform.database.location import file_of, read_url
from tests.operations.visitor import Visitor
from tests.servers import run_command, running_server, wait_until

pytestmark = pytest.mark.thorough


class Crowd:
    """Eight players who keep moving until the server is gone, and remember each answer."""

    def __init__(self, server):
        self._server = server
        self._threads = ThreadPoolExecutor(8)
        self._answered = {}
        self._playing = [self._threads.submit(self._play, Visitor()) for _ in range(8)]

    def answered(self):
        """Each game's player, and the last state of it that the server acknowledged."""
        return list(self._answered.copy().values())

    def wait_for_moves(self, moves):
        target = self._moves() + moves
        wait_until(lambda: self._moves() >= target)

    def disperse(self):
        self._threads.shutdown()
        for playing in self._playing:
            playing.result()

    def _moves(self):
        return sum(game["revision"] for _, game in self.answered())

    def _play(self, visitor):
        with suppress(httpx.TransportError):
            for deal in count(1):
                game = visitor.begin(self._server, deal=str(deal))
                while game["legal_moves"]:
                    game = visitor.move(self._server, game)
                    self._answered[game["id"]] = visitor, game


def assert_all_kept(answered, server):
    for visitor, game in answered:
        assert visitor.look(server, game)["moves"][: len(game["moves"])] == game["moves"]
        if game["finish"]:
            assert visitor.get(f"{server.url}/replay/{game['finish']}").status_code == 200


def test_a_server_killed_under_load_has_lost_no_acknowledged_move(database_url):
    with running_server(database_url, workers=2, IDLE_YEAR_RATE_LIMIT="0") as server:
        crowd = Crowd(server)
        crowd.wait_for_moves(500)
        server.kill()
        crowd.disperse()
    with running_server(database_url) as server:
        assert_all_kept(crowd.answered(), server)


def test_a_backup_taken_under_load_restores_as_the_manual_says(sqlite_url, tmp_path):
    with running_server(sqlite_url, IDLE_YEAR_RATE_LIMIT="0") as server:
        crowd = Crowd(server)
        crowd.wait_for_moves(400)
        answered = crowd.answered()
        run_command(sqlite_url, "backup", str(tmp_path / "backup.db")).check_returncode()
        crowd.wait_for_moves(50)
    crowd.disperse()
    file = file_of(read_url(sqlite_url))
    for old in file.parent.glob(f"{file.name}*"):
        shutil.move(old, tmp_path)
    shutil.copy(tmp_path / "backup.db", file)
    with running_server(sqlite_url) as server:
        assert_all_kept(answered, server)
        visitor, _ = answered[0]
        assert visitor.move(server, visitor.begin(server))["revision"] == 1


def test_one_move_sent_16_times_at_once_to_two_servers_is_made_once(database_url, visitor):
    with running_server(database_url) as one, running_server(database_url) as other:
        game = visitor.begin(one, "five-piles") | {"legal_moves": ["deal"]}  # Legal many times over.
        together = Barrier(16)

        def send(server):
            together.wait()
            return visitor.offer_move(server, game).status_code

        with ThreadPoolExecutor(16) as threads:
            assert Counter(threads.map(send, [one, other] * 8)) == {200: 1, 409: 15}
        assert visitor.look(other, game)["moves"] == ["deal"]
