"""Moves a second from one worker, beside a bare FastAPI route that sends the same bytes."""

import multiprocessing
import socket
import statistics
from collections.abc import Iterator
from contextlib import closing, contextmanager

import uvicorn
import uvloop
from fastapi import FastAPI, Response

from benchmarks import load
from benchmarks.load import Answer, Browser
from benchmarks.sites import new_site, print_conditions

CONNECTIONS = 32
ROUNDS = 3


async def typical_answer(url: str) -> Answer:
    """The one of middling size from a game of each kind."""
    answers = []
    with closing(await Browser.connect(url)) as browser:
        for game in load.repertoire()[:2]:
            for revision, move in enumerate(game.moves):
                answers.append(await browser.post(load.address_of(game.deal), f"{revision=}&move={move}"))
    return sorted(answers, key=lambda answer: len(answer.body))[len(answers) // 2]


def serve_bare(listener: socket.socket, answer: Answer) -> None:
    app = FastAPI()
    lines = answer.head.decode().strip().splitlines()[1:]
    headers = dict(line.split(": ", 1) for line in lines if not line.startswith("date:"))

    @app.post("/play/{rules}/{deal}")
    async def bare() -> Response:
        return Response(answer.body, headers=headers)

    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, server_header=False
    )
    uvicorn.Server(config).run([listener])


@contextmanager
def bare_server(answer: Answer) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        process = multiprocessing.get_context("spawn").Process(target=serve_bare, args=[listener, answer])
        process.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            process.kill()


async def main() -> None:
    print_conditions()
    with new_site() as site, bare_server(answer := await typical_answer(site.url)) as bare_url:
        print(f"{CONNECTIONS} connections; an answer is {len(answer.body):,} bytes, compressed")
        for url in (site.url, bare_url):
            await load.play(url, CONNECTIONS, seconds=3)
        shares = []
        for _ in range(ROUNDS):
            print("bare route", bare := await load.play(bare_url, CONNECTIONS, seconds=3))
            print("the site  ", moves := await load.play(site.url, CONNECTIONS, seconds=8))
            shares.append(moves.rate / bare.rate)
    print(f"Median share of the bare route: {statistics.median(shares):.1%}")


if __name__ == "__main__":
    uvloop.run(main())
