"""What a phone downloads, and how long it waits from the second tap of a move to the confirmed table."""

import argparse
import statistics
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Page, Response, sync_playwright

from benchmarks.sites import new_site, print_conditions
from tests.browser.chromium import launch
from tests.browser.seat import PHONE, Seat
from tests.browser.waiting import TAP_CLOCK
from tests.games import careless_game

WEIGHED_DEAL = 4
BETWEEN_TAPS_MILLISECONDS = 500  # Any quicker, and two taps on the stock would be a double tap.
COUNTERS = {
    "ScriptDuration": "script",
    "RecalcStyleDuration": "style",
    "LayoutDuration": "layout",
    "TaskDuration": "in all",
}

# From the tap's own time stamp. The second figure includes setting up the animation.
STOPWATCH = """() => {
    window.waits = [];
    let tappedAt;
    addEventListener("pointerup", (event) => (tappedAt = event.timeStamp), true);
    addEventListener("htmx:after:swap", ({ detail }) => {
        if (detail.ctx.target.id !== "table") return;
        const swapped = performance.now() - tappedAt;
        requestAnimationFrame(() => waits.push([swapped, performance.now() - tappedAt]));
    }, true);
}"""

IS_SHOWN = """(moves) => waits.length === moves && document.getAnimations().every(
    ({ playState, effect }) => playState !== "running" || !effect.target.matches(".card"))"""


def kilobytes(response: Response) -> float:
    sizes = response.request.sizes()
    return (sizes["responseHeadersSize"] + sizes["responseBodySize"]) / 1000


def weigh(page: Page, rules: str, most: int | None) -> None:
    responses: list[Response] = []
    page.add_init_script(TAP_CLOCK)
    page.on("response", lambda response: responses.append(response))
    page.goto(f"/play/{rules}/{WEIGHED_DEAL}", wait_until="networkidle")
    print(f"{rules}: a first visit is {sum(map(kilobytes, responses)):.1f} KB in {len(responses)} requests")
    table = Seat(page)
    table.play(careless_game(rules, WEIGHED_DEAL).moves[:most], table.tap)
    answers = [kilobytes(response) for response in responses if response.request.method == "POST"]
    print(f"  the largest answer to a move is {max(answers):.1f} KB")


def processor_seconds(session: CDPSession) -> dict[str, float]:
    """Chromium's counters for the page's main thread, which other work on the machine hardly disturbs."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return {COUNTERS[metric["name"]]: metric["value"] for metric in metrics if metric["name"] in COUNTERS}


@dataclass
class Timings:
    waits: list[list[float]] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=lambda: dict.fromkeys(COUNTERS.values(), 0.0))

    def play(self, page: Page, rules: str, number: int, most: int | None) -> None:
        """Only waits after each tap: watching the page would take time from it."""
        table, game = Seat(page), careless_game(rules, number)
        page.goto(f"/play/{rules}/{number}")
        page.evaluate(STOPWATCH)
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = processor_seconds(session)
        for count, move in enumerate(moves := game.moves[:most], 1):
            for name in move.split("-"):
                page.touchscreen.tap(*table.centre(name))
                page.wait_for_timeout(BETWEEN_TAPS_MILLISECONDS)
            page.wait_for_function(IS_SHOWN, arg=count)  # It is by now, unless the machine is busy.
        for name, after in processor_seconds(session).items():
            self.seconds[name] += after - before[name]
        table.expect_score(game.position_after(len(moves)).score)
        self.waits += page.evaluate("waits")

    def print(self) -> None:
        moments = ("confirmed table", "its first frame")
        for moment, times in zip(moments, zip(*self.waits, strict=True), strict=True):
            p50, p95 = (statistics.quantiles(times, n=100)[index] for index in (49, 94))
            print(f"    tap to {moment}, {len(times)} moves: p50 {p50:.0f} ms, p95 {p95:.0f} ms")
        shares = (f"{name} {1000 * total / len(self.waits):.1f}" for name, total in self.seconds.items())
        print(f"    processor ms for a move, with its taps and animation: {', '.join(shares)}")


def time_moves(browser: Browser, urls: dict[str, str], rules: str, deals: range, most: int | None) -> None:
    """The sites take turns, a game each."""
    timings = {name: Timings() for name in urls}
    for number in deals:
        for name, url in urls.items():
            with browser.new_page(base_url=url, **PHONE) as page:
                timings[name].play(page, rules, number, most)
    for name, timing in timings.items():
        print(f"  {name}")
        timing.print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT", help="another, to take turns with")
    parser.add_argument("--games", type=int, default=3, help="of each kind")
    parser.add_argument("--moves", type=int, help="the most in a game")
    arguments = parser.parse_args()
    print_conditions()
    with ExitStack() as running:
        urls = {"the site": running.enter_context(new_site()).url}
        if arguments.beside:
            urls["the other"] = running.enter_context(new_site(checkout=arguments.beside)).url
        browser = launch(running.enter_context(sync_playwright()))
        for rules in ("accordion", "five-piles"):
            with browser.new_page(base_url=urls["the site"], **PHONE) as page:
                weigh(page, rules, arguments.moves)
            time_moves(browser, urls, rules, range(1, arguments.games + 1), arguments.moves)


if __name__ == "__main__":
    main()
