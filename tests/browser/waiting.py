"""A browser test waits for a state, never for a time, and never judges a page by one look at it.

So ruff bans `assert` in this folder, and test_waiting.py bans pauses. Use `expect`, or else `eventually`.
"""

import time
from collections.abc import Callable

from playwright.sync_api import Page, Request

PATIENCE_SECONDS = 20
_POLL_SECONDS = 0.01

# The page judges taps by their time stamps. On this clock, the machine's speed plays no part: each touch
# comes a second after whatever came before it, unless `gaps` lists other milliseconds for the next ones.
TAP_CLOCK = """(() => {
    const stamps = new WeakMap();
    let now = 0;
    window.gaps = [];
    Object.defineProperty(Event.prototype, "timeStamp", {
        get() {
            if (!stamps.has(this)) stamps.set(this, (now += 0.001));
            return stamps.get(this);
        },
    });
    addEventListener("pointerdown", () => (now += gaps.shift() ?? 1000), { capture: true });
})()"""
# Cards set off in the frame after a tap, and one animation may start as another ends.
# Those that are far longer than a card's glide are not watched to their end.
COME_TO_REST = """async () => {
    for (let stillFrames = 0; stillFrames < 2; stillFrames++) {
        await new Promise(requestAnimationFrame);
        const lengthOf = ({ effect }) => effect.getComputedTiming().endTime;
        const willEnd = (animation) => animation.playState === "running" && lengthOf(animation) < Infinity;
        const running = document.getAnimations().filter(willEnd);
        if (running.length) stillFrames = -1;
        if (running.every((each) => lengthOf(each) > 400)) running.forEach((each) => each.finish());
    }
}"""


def eventually(read: Callable[[], object], expected: object = True) -> None:
    """Reads again and again, until it gets what is expected."""
    __tracebackhide__ = True
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (found := read()) != expected:
        if time.monotonic() > deadline:
            raise AssertionError(f"Expected {expected!r}, but it is still {found!r}")
        time.sleep(_POLL_SECONDS)


def heard(page: Page, read: Callable[[], object], expected: object = True) -> None:
    """As `eventually`, for what routes and listeners gather. Playwright calls them only during a call."""
    __tracebackhide__ = True
    eventually(lambda: page.evaluate("null") or read(), expected)


def open_fully(page: Page, address: str) -> None:
    """Waits also for what is fetched after a page has loaded, such as imported scripts and pictures."""
    under_way: set[Request] = set()
    page.on("request", lambda request: under_way.add(request))
    page.on("requestfinished", lambda request: under_way.discard(request))
    page.on("requestfailed", lambda request: under_way.discard(request))
    page.goto(address)
    eventually(lambda: page.evaluate(COME_TO_REST) or under_way, set())
