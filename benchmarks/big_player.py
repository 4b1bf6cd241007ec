"""What is done to a player with 50,000 games: its time, its memory, and the moves of another meanwhile."""

import argparse
import os
import re
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median
from typing import Any

import httpx
import psutil
from sqlmodel import insert

from app.engine.game import Deal
from app.features.boards.rows import StandingRow
from app.features.boards.store import Board
from app.games.rule_sets import RULE_SETS
from app.platform.database.connection import Database, Records
from app.platform.database.rows import new_id
from app.play.aid import Aid
from app.play.finishes import deal_columns
from app.play.players import stamps
from app.play.players import store as players
from app.play.players.cookies import COOKIE
from app.play.rows import FinishRow, GameRow
from app.site.account import chores
from benchmarks.load import random_game
from benchmarks.sites import blank_database, print_conditions, settled_server
from tests.servers import CHECKOUT, COMMAND, Server, environment_for

RULES = RULE_SETS["accordion"]
MOVES = " ".join(random_game(Deal.numbered(RULES, 1)).moves)
NOW = datetime.now(UTC)
_GAMES_FOR_A_QUIET_SECOND = 5000


def veteran(records: Records, name: str, numbers: range) -> str:
    """Made-up rows, since playing so many games would take hours. Gives the player's cookie."""
    player, cookie = players.create(records, NOW)
    players.rename(records, player, name)
    for start in range(0, len(numbers), 1000):
        games = [_game(player.id, number) for number in numbers[start : start + 1000]]
        records.core.execute(insert(GameRow), games)
        records.core.execute(insert(FinishRow), [game | {"id": game["finish_id"]} for game in games])
        records.core.execute(insert(StandingRow), [row for game in games for row in _standings(game)])
    return cookie


def _game(player_id: str, number: int) -> dict[str, Any]:
    """Columns for a game, its finish and its standings. Each insert takes those that it knows."""
    when = datetime.now(UTC) - timedelta(days=8, minutes=number)
    return deal_columns(Deal.numbered(RULES, number)) | {
        **dict.fromkeys(["id", "game_id"], new_id()),
        **dict.fromkeys(["begun_at", "finished_at", "touched_at"], when),
        **dict.fromkeys(["score", "best_score"], 2 + number % 20),
        **dict.fromkeys(["undone", "plan"], ""),
        **dict.fromkeys(["aid", "milliseconds"], 0),
        "finish_id": new_id(),
        "player_id": player_id,
        "moves": MOVES,
        "revision": len(MOVES.split()),
        "superseded": False,
    }


def _standings(game: dict[str, Any]) -> Iterator[dict[str, Any]]:
    return (game | Board.current(RULES, int(game["deal"]), "all", aid, NOW.date()).columns for aid in Aid)


class Bystander(threading.Thread):
    """Another player, who moves and undoes twenty times a second, and times each."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self.client = httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False)
        self.waits: list[float] = []
        self.failures = 0
        self.is_done = threading.Event()

    def run(self) -> None:
        game = self._new_game()
        while not (self.is_done.wait(0.05) and self.waits):
            action, body = ("undo", {}) if game["moves"] else ("moves", {"move": "deal"})
            started = time.perf_counter()
            answer = self.client.post(
                f"/games/{game['id']}/{action}", json=body | {"revision": game["revision"]}
            )
            self.waits.append(1000 * (time.perf_counter() - started))
            self.failures += answer.is_error
            game = answer.json() if answer.is_success and game["revision"] < 1000 else self._new_game()

    def _new_game(self) -> dict[str, Any]:
        return dict(self.client.post("/games", json={"rules": "five-piles"}).json())


class Bench:
    def __init__(self, url: str, database: Database, server: Server) -> None:
        self.url, self.database, self.server = url, database, server
        self.command_memory = 0  # That of a command with next to nothing to do.

    def fill(self, name: str, numbers: range) -> str:
        with self.database.writing() as records:
            cookie = veteran(records, name, numbers)
            if not self.database.file:
                records.core.exec_driver_sql("ANALYZE")
        return cookie

    def measure(self, name: str, work: Callable[[], int | None]) -> None:
        """`work` gives its own extra memory, if it is not done by the server."""
        worker, bystander = psutil.Process(self.server.process.pid), Bystander(self.server.url)
        before, started = worker.memory_info().rss, time.perf_counter()
        bystander.start()
        watcher = _Peak(worker)
        try:
            own = work()
        finally:
            bystander.is_done.set()
            bystander.join()
        extra = max(own or 0, watcher.stop() - before)
        waits = bystander.waits
        print(
            f"{name:22}{time.perf_counter() - started:8.1f}{extra / 1e6:10.0f}{len(waits):7}"
            f"{median(waits):11.0f}{max(waits):12.0f}{bystander.failures:8}{os.getloadavg()[0]:6.1f}",
            flush=True,
        )

    def command(self, *arguments: str) -> int:
        words, environment = [*COMMAND, "players", *arguments], environment_for(self.url)
        with subprocess.Popen(words, cwd=CHECKOUT, env=environment, stdout=subprocess.DEVNULL) as process:
            watcher = _Peak(psutil.Process(process.pid))
        if process.returncode:
            raise SystemExit(f"players {arguments[0]} failed.")
        return watcher.stop() - self.command_memory

    def browser(self, cookie: str) -> httpx.Client:
        stamp = {"as": stamps.of_stranger([])}
        return httpx.Client(
            base_url=self.server.url, params=stamp, cookies={COOKIE: cookie}, timeout=900, trust_env=False
        )

    def export(self, cookie: str) -> None:
        with self.browser(cookie).stream("GET", "/me/export") as answer:
            for _ in answer.raise_for_status().iter_raw():
                pass

    def merge(self, cookie: str, other_cookie: str) -> None:
        shown = self.browser(cookie).post("/me/transfer", follow_redirects=True).text
        [link, *_] = re.findall(r"/transfer#[\w-]+", shown)
        self._see_through(other_cookie, "/transfer", link=link, agreed="yes")

    def delete(self, cookie: str) -> None:
        self._see_through(cookie, "/me/delete")

    def _see_through(self, cookie: str, address: str, **form: str) -> None:
        if not self.browser(cookie).post(address, data=form).is_redirect:
            raise SystemExit(f"{address} failed.")
        while chores.unfinished(self.database):
            time.sleep(0.2)


class _Peak(threading.Thread):
    """Watches a process's resident memory."""

    def __init__(self, process: psutil.Process) -> None:
        super().__init__(daemon=True)
        self._process, self._peak, self._is_done = process, 0, threading.Event()
        self.start()

    def run(self) -> None:
        with suppress(psutil.NoSuchProcess):
            while not self._is_done.wait(0.05):
                self._peak = max(self._peak, self._process.memory_info().rss)

    def stop(self) -> int:
        self._is_done.set()
        self.join()
        return self._peak


def usual_cases(bench: Bench, count: int) -> None:
    big, small = bench.fill("Big", range(1, count + 1)), bench.fill("Small", range(1, 11))
    bench.measure("nothing", partial(time.sleep, count / _GAMES_FOR_A_QUIET_SECOND))
    bench.measure("hide", partial(bench.command, "hide", "Big"))
    bench.measure("unhide", partial(bench.command, "unhide", "Big"))
    bench.measure("export", partial(bench.export, big))
    bench.measure("merge with 10 games", partial(bench.merge, small, big))
    bench.measure("delete", partial(bench.delete, big))


def rare_case(bench: Bench, count: int) -> None:
    """A merge that moves every game of a long history."""
    shared = count // 100  # Deals that both have played, each of which makes a second try.
    twin = bench.fill("Twin", range(count + 1 - shared, 2 * count + 1 - shared))
    big = bench.fill("Big", range(1, count + 1))
    bench.measure("nothing", partial(time.sleep, count / _GAMES_FOR_A_QUIET_SECOND))
    bench.measure("merge with as many", partial(bench.merge, big, twin))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--rare", action="store_true", help="the slow case, in place of the usual ones")
    arguments = parser.parse_args()
    print_conditions()
    with blank_database() as url, settled_server(url) as server, closing(Database(url)) as database:
        bench = Bench(url, database, server)
        bench.command_memory = bench.command("list", "nobody")
        print(f"{'':22} seconds  extra MB  moves  median ms  slowest ms  failed  load")
        (rare_case if arguments.rare else usual_cases)(bench, arguments.games)


if __name__ == "__main__":
    main()
