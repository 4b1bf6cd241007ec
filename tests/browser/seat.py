"""Plays at the table as a person does. For tests and benchmarks."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import httpx
from playwright.sync_api import Locator, Page, Route, expect

from app.engine.game import Game
from app.engine.position import DEAL, Move
from tests.browser.waiting import COME_TO_REST, eventually, heard
from tests.games import stretches

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1440, "height": 900}, "has_touch": False, "is_mobile": False}


def reroute(page: Page, pattern: str, handler: Callable[[Route], object], times: int | None = None) -> None:
    """In a page that is already open, a new route takes a moment to come into force."""
    page.route(pattern, handler, times=times)
    page.route("**/is-rerouted", lambda route: route.fulfill(status=204))
    eventually(lambda: page.evaluate("async () => (await fetch('/is-rerouted')).status"), 204)


class HeldRequests:
    """A link as slow as can be: what the table posts waits here until it is released."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.held: list[Route] = []
        self.is_holding = True
        reroute(page, "/table/*", self._hold)

    def _hold(self, route: Route) -> None:
        if self.is_holding and route.request.method == "POST":
            self.held.append(route)
        else:
            route.fallback()

    def first(self) -> Route:
        heard(self.page, lambda: bool(self.held))
        return self.held[0]

    def stop_holding(self) -> None:
        self.is_holding = False

    def release(self) -> None:
        self.stop_holding()
        for route in self.held:
            route.continue_()


class Seat:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.words: Callable[[str], str] = str  # Puts an English label into the page's language.
        self.note = page.locator("#note")
        self.toast = page.locator("#toast")

    def piece(self, name: str) -> Locator:
        kind = "move" if name == DEAL else "gap" if name.isdigit() else "card"
        return self.page.locator(f'[data-{kind}="{name}"]')

    def centre(self, piece: str | Locator) -> tuple[float, float]:
        box = (self.piece(piece) if isinstance(piece, str) else piece).bounding_box()
        assert box  # noqa: S101  Only for mypy.
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=self.words(name), exact=True)

    def link(self, name: str) -> Locator:
        return self.page.get_by_role("link", name=self.words(name), exact=True)

    def open_options(self, group: str = "Options") -> None:
        self.button("Menu").tap()
        self.page.locator("#menu summary", has_text=group).tap()

    def marked(self, mark: str) -> list[str]:
        cards = self.page.locator(f".card.{mark}")
        return list(cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)"))

    def expect_marked(self, **cards: list[str]) -> None:
        """As in `expect_marked(selected=["5H"], target=[])`."""
        eventually(lambda: {mark: self.marked(mark) for mark in cards}, cards)

    def expect_at(self, name: str, place: tuple[float, float]) -> None:
        self.come_to_rest()
        eventually(lambda: math.dist(self.centre(name), place) < 0.7)

    def expect_score(self, score: int) -> None:
        expect(self.page.locator("[data-score]")).to_have_attribute("data-score", str(score))

    def expect_revision(self, revision: int) -> None:
        expect(self.page.locator("#revision")).to_have_value(str(revision))

    def catch_up(self) -> None:
        self.page.wait_for_selector("#game:not(.behind)")

    def expect_moves(self, *moves: Move) -> None:
        """What the server has, once nothing is left in the queue."""
        self.catch_up()
        eventually(lambda: self.stored().get("moves"), list(moves))

    def stored(self) -> dict[str, Any]:
        """The open game, as the API gives it."""
        return dict(self.page.request.get(f"/api/v1/games/{self.page.input_value('#game-id')}").json())

    def hold_requests(self) -> HeldRequests:
        return HeldRequests(self.page)

    def tap_at(self, *points: tuple[float, float], apart: int = 60, after: int = 1000) -> None:
        """The milliseconds between the taps, and before the first, are those of TAP_CLOCK."""
        self.page.evaluate("(next) => (gaps = next)", [after] + [apart] * (len(points) - 1))
        for point in points:
            self.page.touchscreen.tap(*point)

    def double_click(self, control: Locator) -> None:
        self.page.evaluate("gaps = [1000, 60]")
        control.dblclick()

    def come_to_rest(self) -> None:
        self.page.evaluate(COME_TO_REST)

    def play(self, moves: Iterable[Move], how: Callable[[Move], None]) -> None:
        for revision, move in enumerate(moves, int(self.page.input_value("#revision")) + 1):
            how(move)
            self.expect_revision(revision)

    def play_in_brief(self, moves: Sequence[Move], how: Callable[[Move], None]) -> None:
        """As `play`, but most of the middle goes through the API, which is far quicker."""
        for is_by_hand, stretch in stretches(moves):
            if is_by_hand:
                self.play(stretch, how)
            else:
                self.post(stretch)
                self.page.reload()

    def post(self, moves: Iterable[Move]) -> None:
        """Makes moves in the open game through the API, behind the page's back."""
        state = {"id": self.page.input_value("#game-id"), "revision": int(self.page.input_value("#revision"))}
        self._post(self.page.url, state, moves)

    def _post(self, site: str, state: dict[str, Any], moves: Iterable[Move]) -> dict[str, Any]:
        """With the browser's cookies. Playwright's own requests take several times as long."""
        address = httpx.URL(site).join(f"/api/v1/games/{state['id']}/moves")
        cookies = {cookie["name"]: cookie["value"] for cookie in self.page.context.cookies()}
        # There is no TLS to verify, and the certificates are slow to load.
        with httpx.Client(cookies=cookies, timeout=60, trust_env=False, verify=False) as client:
            for move in moves:
                answer = client.post(address, json={"move": move, "revision": state["revision"]})
                state = answer.raise_for_status().json()
        return state

    def presses_for(self, move: Move) -> list[str]:
        """A king that could also fill a gap takes a second tap to discard."""
        has_a_choice = self.page.locator(f'[data-move="{move}"]:not([data-targets=""], .stock)').count()
        return [move, move] if has_a_choice else move.split("-")

    def tap(self, move: Move) -> None:
        for name in self.presses_for(move):
            self.piece(name).tap()

    def click(self, move: Move) -> None:
        for name in self.presses_for(move):
            self.piece(name).click()

    def drag(self, move: Move) -> None:
        if "-" not in move:
            return self.click(move)
        self.come_to_rest()
        start, end = map(self.centre, move.split("-"))
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        return self.page.mouse.up()

    def walk_to(self, name: str) -> None:
        """Moves the focus there by the arrow keys."""
        steps = self.piece(name).evaluate(
            """(goal) => {
                const stops = [...document.querySelectorAll("#felt button")];
                return stops.indexOf(goal) - stops.indexOf(document.activeElement);
            }"""
        )
        for _ in range(abs(steps)):
            self.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
        expect(self.piece(name)).to_be_focused()

    def type(self, move: Move) -> None:
        if move == DEAL:
            return self.page.keyboard.press("d")
        for name in self.presses_for(move):
            self.walk_to(name)
            self.page.keyboard.press("Enter")
        return None

    def open_after(self, game: Game, move_count: int | None = None) -> dict[str, Any]:
        """Makes the game's first moves through the API, and opens its table."""
        rules, number = game.deal.rules.name, game.deal.number
        begun = self.page.request.post("/api/v1/games", data={"rules": rules, "deal": str(number)})
        state = self._post(begun.url, begun.json(), game.moves[:move_count])
        self.page.goto(f"/play/{rules}/{number}")
        return state
