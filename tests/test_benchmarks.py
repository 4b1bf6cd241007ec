"""Each benchmark is run for a moment, so that none rots. Its figures are not judged."""

import asyncio
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from benchmarks import load, throughput
from tests.games import new_game
from tests.release.known import LOST_ROW
from tests.servers import CHECKOUT, environment_for

MOMENTS = [
    "big_player --games 200",
    "big_player --games 200 --rare",
    "boards --finishes 1000 --requests 1",
    "browser --games 1 --moves 2",
    "busy_pool --seconds 1 --deals 1",
    "coach hints grades --deals 1",
    "connections --seconds 1",
    "course ideas tips reasons --deals 2",
    "judging --deals 6",
    "languages ja --rounds 1 --seconds 0.5",
    "league --finishes 2000 --requests 1",
    "memory --moves 1 --seconds 1",
    "orm",
    "pages --games 100 --rounds 2",
    "previews",
    "races --racers 3 --seconds 3",
    "ratings --deals 4 --trials 10",
    "results --players 2 --rounds 1",
    "reviews --seconds 1",
    "solver --deals 10 --reviews 1 --lost {lost}",
    "throughput --rounds 1 --seconds 1",
    "visits --journeys challenge board --rounds 1",
]


def test_every_benchmark_has_its_moment():
    programs = {
        path.stem for path in (CHECKOUT / "benchmarks").glob("*.py") if "__main__" in path.read_text()
    }
    assert {moment.split()[0] for moment in MOMENTS} == programs


@pytest.mark.thorough
@pytest.mark.parametrize("moment", MOMENTS)
def test_it_runs_for_a_moment(moment, tmp_path):
    (lost := tmp_path / "lost.txt").write_text(f"{LOST_ROW} # best=3")
    name, *arguments = (word.format(lost=lost) for word in moment.split())
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    result = subprocess.run(
        command, cwd=CHECKOUT, env=environment_for(""), capture_output=True, text=True, timeout=600
    )
    assert result.returncode == 0 and result.stdout, result.stderr


@pytest.mark.thorough
def test_the_bare_route_serves_a_player_who_comes_round_to_a_deal_again():
    async def play_twice(url):
        game, tally, played = load.random_game(new_game("accordion", 1).deal), load.Tally(), {}
        with closing(await load.Browser.connect(url)) as browser:
            for _ in range(2):
                await load._play_game(browser, "/table/move", game, math.inf, tally, played)
        assert (len(tally.latencies), tally.errors) == (2 * len(game.moves), {})

    answer = load.Answer(200, b"HTTP/1.1 200 OK", b'<input name="game" value="1a">')
    # In a thread, since Playwright may be keeping an event loop in this one.
    with throughput.bare_server(answer) as url, ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, play_twice(url)).result()
