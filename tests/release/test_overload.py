"""When the solver runs out of room."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from tests.release.client import Client, refusal
from tests.release.known import SLOW_TO_PROVE_LOST
from tests.servers import running_server

pytestmark = pytest.mark.thorough

RANKS, SUITS = "A23456789TJQK", "CDHS"


def slow_rows():
    """One hard row under 52 namings of its cards, so that no two share a search."""
    for rank in range(13):
        for suit in range(4):
            names = RANKS[rank:] + RANKS[:rank] + SUITS[suit:] + SUITS[:suit]
            yield SLOW_TO_PROVE_LOST.translate(str.maketrans(RANKS + SUITS, names))


def test_a_full_solver_refuses_searches_but_not_moves(tmp_path):
    with (
        ThreadPoolExecutor(52) as threads,
        running_server(f"sqlite:///{tmp_path}/site.db", IDLE_YEAR_RATE_LIMIT="0") as server,
        Client(server) as client,
    ):
        games = [client.start(cards=row) for row in slow_rows()]
        asked = {threads.submit(client.offer_question, game, "chances"): game for game in games}
        refused = next(answer for answer in as_completed(asked) if answer.result().is_error)
        assert refusal(refused.result()) == (503, "busy")
        game = asked[refused]
        assert client.play(game, game["legal_moves"][0])["aid"] == "none"
        server.kill()  # The other searches would take minutes.
