"""Moves a second from one worker, beside a bare FastAPI route that sends the same bytes."""

import argparse
import multiprocessing
import socket
import statistics
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from operator import truediv
from pathlib import Path

import uvicorn
import uvloop
from fastapi import FastAPI, Response

from benchmarks import load
from benchmarks.load import Answer, Browser
from benchmarks.sites import new_site, print_conditions

CONNECTIONS = 32


async def typical_answer(url: str) -> Answer:
    """The one of middling size from a game of each kind."""
    answers, address = [], await load.move_address(url)
    with closing(await Browser.connect(url)) as browser:
        for game in load.repertoire()[:2]:
            for revision, move in enumerate(game.moves):
                answers.append(
                    await browser.post(
                        address.format(deal=game.deal), f"{load.naming(game.deal)}&{revision=}&move={move}"
                    )
                )
    return sorted(answers, key=lambda answer: len(answer.body))[len(answers) // 2]


def serve_bare(listener: socket.socket, answer: Answer) -> None:
    app = FastAPI()
    lines = answer.head.decode().strip().splitlines()[1:]
    headers = dict(line.split(": ", 1) for line in lines if not line.startswith("date:"))

    @app.get("/play/accordion/1")
    async def table() -> Response:
        return Response('<form id="game" action="/table/move">')

    @app.post("/table/restart")  # On a fast machine, a player comes round to the same deal again.
    @app.post("/table/move")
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


async def measure(rounds: int, seconds: float, beside: Path | None) -> None:
    print_conditions()
    with ExitStack() as running:
        site = running.enter_context(new_site())
        urls = {"the site": site.url}
        if beside:
            urls["the other"] = running.enter_context(new_site(checkout=beside)).url
        bare_url = running.enter_context(bare_server(answer := await typical_answer(site.url)))
        print(f"{CONNECTIONS} connections; an answer is {len(answer.body):,} bytes, compressed")
        for url in (*urls.values(), bare_url):
            await load.play(url, CONNECTIONS, seconds=min(seconds, 3))
        shares: dict[str, list[float]] = {name: [] for name in urls}
        for _ in range(rounds):
            print("bare route", bare := await load.play(bare_url, CONNECTIONS, seconds=min(seconds, 3)))
            for name, url in urls.items():
                print(f"{name:10}", moves := await load.play(url, CONNECTIONS, seconds))
                shares[name].append(moves.rate / bare.rate)
    if beside:
        own, others = shares.values()
        ratio = statistics.median(map(truediv, own, others))
        print(f"The other checkout has {statistics.median(others):.1%}; ours is {ratio:.2f} times that")
    print(f"Median share of the bare route: {statistics.median(shares['the site']):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another, to take turns with")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=8, help="of each round on a site")
    arguments = parser.parse_args()
    uvloop.run(measure(arguments.rounds, arguments.seconds, arguments.beside))


if __name__ == "__main__":
    main()
