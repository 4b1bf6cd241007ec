"""How long a slow phone on a slow link waits for a page, on its first visit and on later ones."""

import argparse
import statistics
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import httpx
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.sites import new_site, print_conditions
from tests.browser.chromium import launch
from tests.browser.seat import PHONE
from tests.games import careless_game

LINK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
PROCESSOR_SLOWED = 4

# Each begins in a new browser profile, and goes on to its later pages.
JOURNEYS = {
    "accordion": ["/play/accordion/617", "/play/accordion/618", "/play/five-piles/4", "/"],
    "five-piles": ["/play/five-piles/4", "/play/five-piles/5"],
    "challenge": ["{challenge}"],
    "daily": ["/daily/accordion"],
    "home": ["/", "/faq", "/", "/play/accordion/617"],
    "help": ["/how-to-play/accordion"],
    "board": ["/leaderboard", "/daily"],
}

# A page is ready in the first frame that has its content, its scripts, and the ranks and suits of any table.
STOPWATCH = """
const observed = (type, isIt) => new Promise((resolve) => new PerformanceObserver(
    (list) => list.getEntries().some(isIt) && resolve()).observe({ type, buffered: true }));
const masksOf = (card) => ["::before", "::after"].flatMap(
    (part) => getComputedStyle(card, part).maskImage.match(/http[^"]+/g) ?? []);
window.ready = (async () => {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
    await observed("paint", ({ name }) => name === "first-contentful-paint");
    const cards = ["C", "D", "H", "S"].map((suit) => document.querySelector(`#felt .card.${suit}`));
    const masks = new Set(cards.filter(Boolean).flatMap(masksOf));
    await Promise.all([...masks].map((mask) => observed("resource", ({ name }) => name === mask)));
    await new Promise(requestAnimationFrame);
    return performance.now();
})();
"""
FETCHED = """() => performance.getEntries().map(({ transferSize }) => transferSize).filter(Boolean)"""


def shared_finish(url: str) -> str:
    """The address of a friend's challenge."""
    with httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as client:
        game = client.post("/games", json={"rules": "accordion", "deal": "7"}).raise_for_status().json()
        for revision, move in enumerate(careless_game("accordion", 7).moves):
            body = {"move": move, "revision": revision}
            game = client.post(f"/games/{game['id']}/moves", json=body).raise_for_status().json()
    return f"/challenge/{game['finish']}"


def slow_down(page: Page) -> None:
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", LINK)
    session.send("Emulation.setCPUThrottlingRate", {"rate": PROCESSOR_SLOWED})


def travel(browser: Browser, url: str, addresses: list[str]) -> Iterator[tuple[float, int, float]]:
    """Each page's milliseconds, requests and kilobytes."""
    # What a service worker fetches would not be slowed.
    with browser.new_page(base_url=url, service_workers="block", **PHONE) as page:
        page.add_init_script(STOPWATCH)
        slow_down(page)
        for address in addresses:
            answer = page.goto(address, wait_until="networkidle")
            assert answer and answer.ok, address
            milliseconds, sizes = page.evaluate("ready"), page.evaluate(FETCHED)
            yield milliseconds, len(sizes), sum(sizes) / 1000


def compare(browser: Browser, sites: dict[str, str], journey: list[str], rounds: int) -> None:
    """The sites take turns. `sites` gives the address of a challenge on each."""
    visits = defaultdict(list)
    for _ in range(rounds):
        for url, challenge in sites.items():
            addresses = [address.format(challenge=challenge) for address in journey]
            for step, visit in enumerate(travel(browser, url, addresses)):
                visits[step, url].append(visit)
    for step, address in enumerate(journey):
        medians = [list(map(statistics.median, zip(*visits[step, url], strict=True))) for url in sites]
        figures = [
            f"{ms:5.0f} ms, {requests:2.0f} requests, {size:3.0f} KB" for ms, requests, size in medians
        ]
        ratios = [f"{medians[0][0] / other[0]:.2f} of the time" for other in medians[1:]]
        print(f"{' then' if step else 'first'} {address:24}", " | ".join(figures + ratios), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another, to take turns with")
    parser.add_argument("--journeys", nargs="+", choices=JOURNEYS, default=JOURNEYS)
    parser.add_argument("--rounds", type=int, default=7, help="of which the median is given")
    arguments = parser.parse_args()
    print_conditions()
    with ExitStack() as running:
        urls = [running.enter_context(new_site()).url]
        if arguments.beside:
            urls.append(running.enter_context(new_site(checkout=arguments.beside)).url)
        sites = {url: shared_finish(url) for url in urls}
        browser = launch(running.enter_context(sync_playwright()))
        for name in arguments.journeys:
            compare(browser, sites, JOURNEYS[name], arguments.rounds)


if __name__ == "__main__":
    main()
