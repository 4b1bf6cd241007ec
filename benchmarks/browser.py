"""What a phone downloads, and how long it waits from the second tap of a move to the confirmed table."""

import statistics

from playwright.sync_api import Page, Response, sync_playwright

from benchmarks.sites import new_site, print_conditions
from tests.browser.chromium import launch
from tests.browser.table import PHONE, Table
from tests.games import careless_game

DEALS = range(1, 6)

# The tap's own time stamp, to the frame in which the server's table is drawn.
STOPWATCH = """() => {
    window.waits = [];
    let tappedAt;
    addEventListener("pointerup", (event) => (tappedAt = event.timeStamp), true);
    document.getElementById("game").addEventListener("table:changed", () => {
        const start = tappedAt;
        requestAnimationFrame(() => waits.push(performance.now() - start));
    });
}"""


def kilobytes(response: Response) -> float:
    sizes = response.request.sizes()
    return (sizes["responseHeadersSize"] + sizes["responseBodySize"]) / 1000


def measure(page: Page, rules: str) -> None:
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"/play/{rules}/1", wait_until="networkidle")
    print(f"{rules}: a first visit is {sum(map(kilobytes, responses)):.1f} KB in {len(responses)} requests")

    table, waits, answers = Table(page), [], []
    for number in DEALS:
        page.goto(f"/play/{rules}/{number}")
        page.evaluate(STOPWATCH)
        responses.clear()
        for move in careless_game(rules, number).moves:
            table.play([move], table.tap)
            table.come_to_rest()
        waits += page.evaluate("waits")
        answers += [kilobytes(response) for response in responses if response.request.method == "POST"]
    percentiles = statistics.quantiles(waits, n=100)
    print(f"  {len(waits)} moves: the largest answer is {max(answers):.1f} KB")
    print(f"  tap to confirmed table: p50 {percentiles[49]:.0f} ms, p95 {percentiles[94]:.0f} ms")


def main() -> None:
    print_conditions()
    with new_site() as site, sync_playwright() as playwright:
        browser = launch(playwright)
        for rules in ("accordion", "five-piles"):
            measure(browser.new_page(base_url=site.url, **PHONE), rules)


if __name__ == "__main__":
    main()
