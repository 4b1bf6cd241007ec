"""How soon racers see each other's scores: python -m benchmarks.races [--racers 300] [--seconds 50]

Racers fill races of 30 on one worker. Each moves every two seconds, and asks for the strip as often as its
script does. A delay runs from the sending of a move until a rival's strip shows its score or a lower one.
"""

import argparse
import asyncio
import random
import re
import statistics
import time
from collections import Counter, defaultdict, deque
from contextlib import closing
from dataclasses import dataclass, field

import httpx
import psutil

from app.features.races.race import COUNTDOWN
from app.games.rule_sets import RULE_SETS
from app.play.players import stamps
from benchmarks.load import Answer, Browser
from benchmarks.sites import new_site, print_conditions

RACE_SIZE = 30
MOVE_SECONDS = 2
ASK_SECONDS = 0.7  # As in static/races/live.js.
_LAST_LOOK_SECONDS = 3
_PATIENCE_SECONDS = 15

_SCORE = re.compile(r'data-seat="(\d+)" data-left="(\d+)"')
_STATE = re.compile(r'data-stage="(\w+)" data-version="(\w+)"')


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    requests: Counter[str] = field(default_factory=Counter)
    failures: Counter[int] = field(default_factory=Counter)

    def count(self, kind: str, answer: Answer) -> None:
        self.requests[kind] += 1
        if answer.status not in (200, 204):
            self.failures[answer.status] += 1


@dataclass
class Racer:
    cookie: str
    race_id: str
    seat: int
    game_id: str = ""
    deck: tuple[str, ...] = ()
    # By each rival's seat: the scores that this racer has yet to see, and when their moves were sent.
    unseen: dict[int, deque[tuple[int, float]]] = field(default_factory=lambda: defaultdict(deque))


def line_up(url: str, count: int) -> list[Racer]:
    """Gathers the races, starts them, and waits for their cards."""
    racers: list[Racer] = []
    with httpx.Client(base_url=f"{url}/api/v1", timeout=_PATIENCE_SECONDS, trust_env=False) as client:

        def ask(racer: Racer, method: str, path: str) -> httpx.Response:
            return client.request(method, path, headers={"Cookie": racer.cookie}).raise_for_status()

        for place in range(count):
            if seat := place % RACE_SIZE:
                joined = client.post(f"/races/{racers[-1].race_id}/join")
            else:
                joined = client.post("/races", json={"rules": "accordion"})
            race_id, cookie = joined.raise_for_status().json()["id"], joined.headers["set-cookie"]
            racers.append(Racer(cookie.partition(";")[0], race_id, seat + 1))
            client.cookies.clear()
        for host in racers[::RACE_SIZE]:
            ask(host, "POST", f"/races/{host.race_id}/start")
        time.sleep(COUNTDOWN.total_seconds())
        for racer in racers:
            racer.game_id = ask(racer, "GET", f"/races/{racer.race_id}").json()["game"]
            racer.deck = tuple(
                card for [card] in ask(racer, "GET", f"/games/{racer.game_id}").json()["piles"]
            )
    return racers


async def move(url: str, racer: Racer, rivals: list[Racer], until: float, tally: Tally) -> None:
    rules, chance, revision = RULE_SETS["accordion"], random.Random(racer.game_id), 0
    position = rules.start(racer.deck)
    await asyncio.sleep(chance.uniform(0, MOVE_SECONDS))
    with closing(await Browser.connect(url, racer.cookie)) as browser:
        while position.moves and (sent := time.perf_counter()) < until:
            chosen = chance.choice(position.moves)
            position = position.after(chosen)
            for rival in rivals:
                rival.unseen[racer.seat].append((position.outcome.score, sent))
            form = f"game={racer.game_id}&revision={revision}&move={chosen}"
            tally.count("moves", await browser.post("/table/move", form))
            revision += 1
            await asyncio.sleep(sent + MOVE_SECONDS - time.perf_counter())


async def watch(url: str, racer: Racer, until: float, tally: Tally) -> None:
    stage = version = ""
    address = f"/race/{racer.race_id}/strip?as={stamps.of_player(racer.cookie.partition('=')[2])}"
    await asyncio.sleep(random.uniform(0, ASK_SECONDS))
    with closing(await Browser.connect(url, racer.cookie)) as browser:
        while (asked := time.perf_counter()) < until:
            answer = await browser.get(f"{address}&stage={stage}&version={version}")
            tally.count("strips", answer)
            if answer.status == 200:
                text, now = answer.text, time.perf_counter()
                [(stage, version)] = _STATE.findall(text)
                for seat, score in _SCORE.findall(text):
                    unseen = racer.unseen[int(seat)]
                    while unseen and unseen[0][0] >= int(score):
                        tally.delays.append(now - unseen.popleft()[1])
            await asyncio.sleep(asked + ASK_SECONDS - time.perf_counter())


async def race(url: str, racers: list[Racer], seconds: float) -> Tally:
    tally, until = Tally(), time.perf_counter() + seconds
    async with asyncio.timeout(seconds + _PATIENCE_SECONDS), asyncio.TaskGroup() as tasks:
        for racer in racers:
            rivals = [each for each in racers if each.race_id == racer.race_id and each is not racer]
            tasks.create_task(move(url, racer, rivals, until, tally))
            tasks.create_task(watch(url, racer, until + _LAST_LOOK_SECONDS, tally))
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=50)
    options = parser.parse_args()
    print_conditions()
    with new_site() as server:
        racers, process = line_up(server.url, options.racers), psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        tally = asyncio.run(race(server.url, racers, options.seconds))
        busy = sum(process.cpu_times()[:2]) - before
    lost = sum(len(unseen) for racer in racers for unseen in racer.unseen.values())
    cuts = statistics.quantiles(tally.delays, n=100)
    print(f"{len(racers)} racers: {tally.requests['moves']:,} moves and {tally.requests['strips']:,} strips")
    print(f"Scores arrived in p50 {cuts[49]:.2f} s, p95 {cuts[94]:.2f} s, at most {max(tally.delays):.2f} s")
    print(f"Scores that never arrived: {lost}. Failed requests: {dict(tally.failures) or 'none'}")
    print(
        f"The server used {busy / options.seconds:.0%} of a core, "
        f"{1000 * busy / tally.requests.total():.2f} ms a request"
    )


if __name__ == "__main__":
    main()
