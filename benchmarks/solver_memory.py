"""Peak memory of a search that fills its table, by itself and in a worker of the site. Linux only."""

import multiprocessing
import os
from pathlib import Path

import httpx

from app.engine.cards import Deck
from app.engine.coaching.review import review
from app.engine.game import Deal, Game
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from app.games.warm_up import warm_up
from benchmarks.sites import new_site


def _megabytes(process: int, figure: str) -> float:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(figure)) * 1024 / 1e6


def _growth(deck: Deck) -> float:
    warm_up()
    before, game = _megabytes(os.getpid(), "VmRSS"), Game(Deal(RULE_SETS["accordion"], deck))
    solve(game.position, 10)
    review(game, 10)
    return _megabytes(os.getpid(), "VmHWM") - before


def search_megabytes(deck: Deck) -> float:
    """In a new process, whose peak no earlier search has raised."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_growth, (deck,))


def worker_megabytes(deck: Deck) -> float:
    with new_site() as site, httpx.Client(base_url=f"{site.url}/api/v1", timeout=60, trust_env=False) as api:
        game = api.post("/games", json={"rules": "accordion", "cards": " ".join(deck)}).raise_for_status()
        for search in ("hint", "review", "hint"):
            api.post(f"/games/{game.json()['id']}/{search}").raise_for_status()
        return _megabytes(site.process.pid, "VmHWM")
