"""How long do 30 players wait when they all finish different games of Accordion at the same moment?

Each sends the last move as the table does, and then fetches what the answer asks for, as a browser would.
A time runs from that move until the last player has the result's sentence, a rating, or a review.
Review is pressed at once, without waiting for the sentence.
The first tables are asked for as soon as a new server answers.
"""

import asyncio
import html
import random
import re
import secrets
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

import click
import httpx
import numpy as np
import psutil
import uvloop

from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from app.play.players import stamps
from benchmarks.sites import blank_database, print_conditions, wait_for_solver
from tests.servers import CHECKOUT, Server, running_server

_HTMX = {"HX-Request": "true"}
_PAGE = {"Accept": "text/html"}


class Seconds(NamedTuple):
    waited: float  # By the last player to be served.
    worked: float  # The server's processor time meanwhile, which a busy machine disturbs less.


class Player(NamedTuple):
    """One whose game lacks only its last move."""

    browser: httpx.AsyncClient
    game_id: str
    moves: tuple[str, ...]

    async def press(self, button: str, revision: int, move: str = "") -> httpx.Response:
        form = {"game": self.game_id, "revision": revision, "move": move, "press": secrets.token_hex(16)}
        form[stamps.FIELD] = stamps.of_stranger([])
        return (await self.browser.post(f"/table/{button}", data=form, headers=_HTMX)).raise_for_status()

    async def finish(self) -> str:
        result = (await self.press("move", len(self.moves) - 1, self.moves[-1])).text
        assert 'id="result"' in result, "the last move is answered with the result"
        return result

    async def get(self, address: str, headers: dict[str, str]) -> httpx.Response:
        return (await self.browser.get(address, headers=headers)).raise_for_status()

    async def fetch_part(self, text: str, path: str) -> None:
        """Fetches a part of a page that fetches itself, until it no longer does."""
        while found := re.search(rf'hx-get="({path}[^"]*)" hx-trigger="(load, )?every (\d)s"', text):
            await asyncio.sleep(0 if found[2] else int(found[3]))
            text = (await self.get(html.unescape(found[1]), _HTMX)).text


def new_browser() -> httpx.AsyncClient:
    limits = httpx.Limits(keepalive_expiry=2)  # Sooner than the server, or a request may meet it closing.
    return httpx.AsyncClient(timeout=120, limits=limits, trust_env=False, verify=False)


async def near_the_end(browser: httpx.AsyncClient, seed: int, **asked: object) -> Player:
    """Plays at random through the API."""
    started = await browser.post("/api/v1/games", json={"rules": "accordion", **asked})
    state, dice = started.raise_for_status().json(), random.Random(seed)
    game = Game(Deal(RULE_SETS["accordion"], tuple(card for (card,) in state["piles"])))
    while game.position.moves:
        game = game.play(dice.choice(game.position.moves))
    for revision, move in enumerate(game.moves[:-1]):
        body = {"move": move, "revision": revision}
        (await browser.post(f"/api/v1/games/{state['id']}/moves", json=body)).raise_for_status()
    return Player(browser, state["id"], game.moves)


async def sentence(player: Player) -> None:
    await player.fetch_part(await player.finish(), "/table/summary")


async def rating(player: Player) -> None:
    result = await player.finish()
    assert 'id="rating-change"' in result, "a rated game's result has its rating"
    beside_it = asyncio.create_task(player.fetch_part(result, "/table/summary"))
    await player.fetch_part(result, "/table/rating")
    beside_it.cancel()


async def review(player: Player) -> None:
    await player.finish()
    address = (await player.press("review", len(player.moves))).headers["HX-Redirect"]
    while "<progress" in (page := (await player.get(address, _PAGE)).text):
        await asyncio.sleep(0.5)
        while "HX-Refresh" not in (await player.get(address, _HTMX)).headers:
            await asyncio.sleep(0.5)
    assert 'id="review"' in page, "the review is shown"


async def table(browser: httpx.AsyncClient, deal: int) -> None:
    (await browser.get(f"/play/accordion/{deal}", headers=_PAGE)).raise_for_status()


async def together(site: Server, waits: Iterable[Awaitable[None]]) -> Seconds:
    server = psutil.Process(site.process.pid)
    started, worked = time.perf_counter(), sum(server.cpu_times()[:2])
    await asyncio.gather(*waits)
    return Seconds(time.perf_counter() - started, sum(server.cpu_times()[:2]) - worked)


async def measure(checkout: Path, players: int, first_deal: int) -> dict[str, Seconds]:
    """One round, on a new server."""
    async with AsyncExitStack() as running:
        browsers = [await running.enter_async_context(new_browser()) for _ in range(players)]
        database = running.enter_context(blank_database())
        site = running.enter_context(running_server(database, checkout=checkout, IDLE_YEAR_RATE_LIMIT="0"))
        for browser in browsers:
            browser.base_url = httpx.URL(site.url)
        seconds = {"first tables": await together(site, map(table, browsers, range(1, players + 1)))}
        wait_for_solver(site)
        wait: Callable[[Player], Awaitable[None]]
        for wait in (sentence, review, rating):  # The rating is last, since it may leave searches running.
            ready = await asyncio.gather(
                *(
                    near_the_end(browser, deal, **({"rated": True} if wait is rating else {"deal": deal}))
                    for deal, browser in enumerate(browsers, first_deal)
                )
            )
            first_deal += players
            seconds[wait.__name__] = await together(site, map(wait, ready))
        return seconds


@click.command(help=__doc__)
@click.option("--beside", type=Path, metavar="CHECKOUT", help="Another, to take turns with.")
@click.option("--players", default=30)
@click.option("--rounds", default=3)
def main(beside: Path | None, players: int, rounds: int) -> None:
    print_conditions()
    checkouts = [CHECKOUT, beside] if beside else [CHECKOUT]
    times: dict[str, dict[Path, list[Seconds]]] = defaultdict(lambda: defaultdict(list))
    for each in range(rounds):
        for checkout in checkouts:
            for name, seconds in uvloop.run(measure(checkout, players, 1000 * (each + 1))).items():
                times[name][checkout].append(seconds)
    print(f"Median seconds of {rounds} rounds with {players} players")
    for name, by_checkout in times.items():
        for kind, own, *other in zip(Seconds._fields, *np.median([*by_checkout.values()], 1), strict=True):
            compared = f", the other {other[0]:5.2f}: {own / other[0]:.2f} times that" if other else ""
            print(f"{name:13}{kind} {own:5.2f}{compared}")


if __name__ == "__main__":
    main()
