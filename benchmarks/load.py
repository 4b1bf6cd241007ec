"""Players who each hold one connection and play whole games through the htmx endpoint, without a pause.

They speak HTTP by hand and learn their games beforehand, so that the server, not its client, sets the pace.
"""

import asyncio
import random
import re
import secrets
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle
from urllib.parse import urlsplit

import httpx
import numpy as np

from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from app.play.players import stamps

_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Answer:
    status: int
    head: bytes
    body: bytes

    @property
    def text(self) -> str:
        encoding = {"content-encoding": _header(self.head, b"content-encoding") or "identity"}
        return httpx.Response(self.status, headers=encoding, content=self.body).text


class Browser:
    """One connection and one cookie."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, cookie: str) -> None:
        self._reader, self._writer = reader, writer
        self._cookie = cookie
        self.language = "en"

    @classmethod
    async def connect(cls, url: str, cookie: str = "") -> "Browser":
        return cls(*await asyncio.open_connection("127.0.0.1", urlsplit(url).port), cookie)

    async def post(self, address: str, form: str) -> Answer:
        as_a_page_would = f"{form}&as={stamps.of_stranger([])}&press={secrets.token_hex(16)}"
        return await self._ask(f"POST {address} HTTP/1.1\r\nHX-Request: true", as_a_page_would)

    async def get(self, address: str) -> Answer:
        return await self._ask(f"GET {address} HTTP/1.1")

    async def _ask(self, start: str, form: str = "") -> Answer:
        self._writer.write(
            f"{start}\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip, deflate, br, zstd\r\n"
            f"Accept-Language: {self.language}\r\n"
            f"Sec-Fetch-Site: same-origin\r\nContent-Type: application/x-www-form-urlencoded\r\n"
            f"Cookie: {self._cookie}\r\nContent-Length: {len(form)}\r\n\r\n{form}".encode()
        )
        head = await self._reader.readuntil(b"\r\n\r\n")
        body = await self._reader.readexactly(int(_header(head, b"content-length") or 0))
        self._cookie = _header(head, b"set-cookie").partition(";")[0] or self._cookie
        return Answer(int(head[9:12]), head, body)

    def close(self) -> None:
        self._writer.close()


@dataclass
class Tally:
    seconds: float = 0
    latencies: list[float] = field(default_factory=list)
    errors: Counter[int] = field(default_factory=Counter)

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    def percentile_ms(self, percent: int) -> float:
        return 1000 * float(np.percentile(self.latencies, percent))

    def __str__(self) -> str:
        p50, p99 = self.percentile_ms(50), self.percentile_ms(99)
        return (
            f"{self.rate:6,.0f} moves/s, p50 {p50:5.1f} ms, p99 {p99:5.1f} ms ({p99 / p50:.1f} x p50), "
            f"errors: {dict(self.errors) or 'none'}"
        )


def random_game(deal: Deal) -> Game:
    chance, game = random.Random(deal.number), Game(deal)
    position, moves = game.position, []
    while position.moves:
        moves.append(chance.choice(position.moves))
        position = position.after(moves[-1])
    return Game(deal, tuple(moves))


@cache
def repertoire() -> list[Game]:
    """Both games in turn, and far more positions than the server's caches hold."""
    rules = cycle([RULE_SETS["accordion"], RULE_SETS["five-piles"]])
    return [random_game(Deal.numbered(next(rules), number)) for number in range(10**8, 10**8 + 1024)]


async def move_address(url: str) -> str:
    """Where the table's form posts. Releases that name the deal there give a pattern for `str.format`."""
    with closing(await Browser.connect(url)) as browser:
        found = re.search(
            r'<form id="game"[^>]* action="([^"]+)"', (await browser.get("/play/accordion/1")).text
        )
    assert found, "the page has the table's form"
    return found[1].replace("accordion/1", "{deal.rules.name}/{deal.number}")


def naming(deal: Deal, game_id: str = "") -> str:
    """The fields by which the form names its game."""
    return f"game={game_id}" if game_id else f"rules={deal.rules.name}&deal={deal.number}"


def game_id_in(answer: Answer) -> str:
    found = re.search(r'name="game" value="(\w+)"', answer.text)
    assert found, "the table names its game"
    return found[1]


async def play(url: str, connections: int, seconds: float, language: str = "en") -> Tally:
    """New players play for that long. One who is never answered makes it raise TimeoutError."""
    games, tally, address = cycle(repertoire()), Tally(), await move_address(url)
    started = time.perf_counter()
    async with asyncio.timeout(seconds + _PATIENCE_SECONDS), asyncio.TaskGroup() as players:
        for _ in range(connections):
            players.create_task(_keep_playing(url, address, games, started + seconds, tally, language))
    tally.seconds = time.perf_counter() - started
    return tally


async def _keep_playing(
    url: str, pattern: str, games: Iterator[Game], deadline: float, tally: Tally, language: str
) -> None:
    with closing(await Browser.connect(url)) as browser:
        browser.language = language
        played: dict[Deal, str] = {}
        while time.perf_counter() < deadline:
            game = next(games)
            await _play_game(browser, pattern.format(deal=game.deal), game, deadline, tally, played)


async def _play_game(
    browser: Browser, address: str, game: Game, deadline: float, tally: Tally, played: dict[Deal, str]
) -> None:
    """`played` has the id of the browser's game of each deal, which is restarted if it comes round again."""
    if game_id := played.get(game.deal, ""):
        form = f"game={game_id}&revision={len(game.moves)}"
        game_id = game_id_in(await browser.post(f"{address.removesuffix('/move')}/restart", form))
    for revision, move in enumerate(game.moves):
        sent = time.perf_counter()
        if sent > deadline:
            return
        answer = await browser.post(address, f"{naming(game.deal, game_id)}&revision={revision}&move={move}")
        if answer.status != 200:
            tally.errors[answer.status] += 1
            return
        tally.latencies.append(time.perf_counter() - sent)
        if not revision:
            game_id = played[game.deal] = game_id_in(answer)


def _header(head: bytes, name: bytes) -> str:
    return head.partition(b"\r\n" + name + b": ")[2].partition(b"\r\n")[0].decode()
