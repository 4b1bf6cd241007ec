"""What a phone downloads, and how long it waits from the second tap of a move to the confirmed table."""

import statistics

from playwright.sync_api import Page, Response, sync_playwright

from benchmarks.sites import new_site, print_conditions
from tests.browser.chromium import launch
from tests.browser.seat import PHONE, Seat
from tests.games import careless_game

DEALS = range(1, 4)
BETWEEN_TAPS_MILLISECONDS = 400  # A brisk player's pace.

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


def kilobytes(response: Response) -> float:
    sizes = response.request.sizes()
    return (sizes["responseHeadersSize"] + sizes["responseBodySize"]) / 1000


def weigh(page: Page, rules: str) -> None:
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"/play/{rules}/{DEALS.stop}", wait_until="networkidle")
    print(f"{rules}: a first visit is {sum(map(kilobytes, responses)):.1f} KB in {len(responses)} requests")
    table = Seat(page)
    table.play(careless_game(rules, DEALS.stop).moves, table.tap)
    answers = [kilobytes(response) for response in responses if response.request.method == "POST"]
    print(f"  the largest answer to a move is {max(answers):.1f} KB")


def time_moves(page: Page, rules: str) -> None:
    """Only waits after each tap: watching the page would take time from it."""
    table, waits = Seat(page), []
    for number in DEALS:
        game = careless_game(rules, number)
        page.goto(f"/play/{rules}/{number}")
        page.evaluate(STOPWATCH)
        for move in game.moves:
            for name in move.split("-"):
                page.touchscreen.tap(*table.centre(name))
                page.wait_for_timeout(BETWEEN_TAPS_MILLISECONDS)
        table.expect_score(game.position.score)
        waits += page.evaluate("waits")
    for moment, times in zip(("confirmed table", "its first frame"), zip(*waits, strict=True), strict=True):
        p50, p95 = (statistics.quantiles(times, n=100)[index] for index in (49, 94))
        print(f"  tap to {moment}, {len(times)} moves: p50 {p50:.0f} ms, p95 {p95:.0f} ms")


def main() -> None:
    print_conditions()
    with new_site() as site, sync_playwright() as playwright:
        browser = launch(playwright)
        for rules in ("accordion", "five-piles"):
            for measure in (weigh, time_moves):
                with browser.new_page(base_url=site.url, **PHONE) as page:
                    measure(page, rules)


if __name__ == "__main__":
    main()
