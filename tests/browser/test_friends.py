"""Three friends in three time zones: a week in one club, a shared deal and a recovery."""

import socket
import threading
from datetime import UTC, date, datetime, time, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
import uvicorn
from playwright.sync_api import expect

from app.features.daily.deal_numbers import daily_number
from app.games.rule_sets import RULE_SETS
from app.games.warm_up import warm_up
from app.platform.database.schema import migrate
from app.platform.settings import Settings
from app.play.running_site import Site
from app.site.application import create_app
from tests.games import careless_game
from tests.site_fixtures import Clock

WEEK = [
    date(2026, 3, 2) + timedelta(days=days) for days in range(7)
]  # Los Angeles changes its clocks on Sunday.
MISSED_DAY = 40
SET_DATE = """
    globalThis.RealDate ??= Date;
    Date = class extends RealDate { constructor(moment = "%s") { super(moment); } };
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Real HTTP, in a thread, so that the test can set its clock."""
    warm_up()
    clock = Clock()
    site = Site(Settings(database_url=f"sqlite:///{tmp_path_factory.mktemp('site') / 'idle-year.db'}"), clock)
    migrate(site.database)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = uvicorn.Server(uvicorn.Config(create_app(site), log_config=None, ws="none"))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{listener.getsockname()[1]}", clock=clock)
        running.should_exit = True
        thread.join()


class Friend:
    def __init__(self, name, zone, new_table, clock):
        self.name, self.zone, self.new_table, self.clock = name, zone, new_table, clock
        self.scores = {}
        self.take_new_phone()

    def take_new_phone(self):
        self.table = self.new_table(timezone_id=self.zone, reduced_motion="reduce")
        self.page = self.table.page

    def moment(self, day, hours):
        return (datetime.combine(day, time(), ZoneInfo(self.zone)) + timedelta(hours=hours)).astimezone(UTC)

    def open(self, address):
        # Playwright's own clock would also replace `performance`, which tells the page of a redirect.
        self.page.add_init_script(SET_DATE % self.clock.now.isoformat())
        self.page.goto(address)

    def copied_by(self, control):
        control.tap()
        expect(self.table.toast).to_contain_text("opied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def play_out(self, game):
        """Taps the first move. The rest go through the API, with this browser's cookies."""
        self.table.play(game.moves[:1], self.table.tap)
        self.clock.advance(minutes=3)
        self.table.post(game.moves[1:])

    def result(self):
        self.page.reload()
        return self.page.locator("#result")

    def play_daily(self, day, hours):
        """Opens today's deal by its own midnight, and makes the first move at that hour."""
        self.clock.now = self.moment(day, min(hours, 23.9))
        self.open("/daily/five-piles")
        self.page.wait_for_url(f"**/daily/five-piles/{day}")
        self.clock.now = self.moment(day, hours)
        game = careless_game("five-piles", daily_number(RULE_SETS["five-piles"], day), seed=len(self.name))
        self.play_out(game)
        self.scores[day] = game.outcome.score

    @property
    def points(self):
        return sum(max(0, MISSED_DAY - score) for score in self.scores.values())


def form_a_club(founder, others):
    founder.open("/clubs")
    founder.page.get_by_label("The club’s name").fill("Waders")
    founder.page.get_by_label("Your name").fill(founder.name)
    founder.table.button("Start the club").tap()
    invitation = founder.copied_by(founder.table.button("Copy"))
    address = founder.page.url.removesuffix("/members")
    for friend in others:
        friend.open(invitation)
        friend.page.get_by_label("Your name").fill(friend.name)
        friend.table.button("Join the club").tap()
        friend.page.wait_for_url(address)
    return f"{address}?rules=five-piles"


def recover_on_a_new_phone(friend):
    friend.open("/me")
    friend.table.link("My recovery link").tap()
    friend.table.button("Make my recovery link").tap()
    link = friend.page.get_by_label("Recovery link", exact=True).input_value()
    friend.take_new_phone()
    friend.open(link)
    friend.table.button("Yes, that is me").tap()
    expect(friend.page.get_by_text("This device now plays as you.")).to_be_visible()


def share_a_deal(sender, taker):
    better, worse = sorted(
        (careless_game("accordion", 5, seed) for seed in (1, 2)), key=lambda game: game.outcome.score
    )
    sender.open("/play/accordion/5")
    sender.play_out(worse)
    taker.open(sender.copied_by(sender.result().get_by_role("link", name="Share", exact=True)))
    expect(taker.page.locator("header")).to_contain_text(f"Beat {sender.name}")
    taker.play_out(better)
    expect(taker.result()).to_contain_text(f"You beat {sender.name}")
    sender.open("/")
    expect(sender.page.get_by_text(f"{taker.name} beat you")).to_be_visible()


def test_a_first_visit_opens_the_visitors_own_day(new_table, server):
    angeleno = Friend("Angeleno", "America/Los_Angeles", new_table, server.clock)
    server.clock.now = angeleno.moment(date(2026, 2, 10), 21)
    angeleno.open("/daily/five-piles")
    expect(angeleno.page).to_have_url(f"{server.url}/daily/five-piles/2026-02-10")


@pytest.mark.thorough
def test_a_week_in_a_club_with_a_shared_deal_and_a_recovery(new_table, server):
    zones = {"Crane": "Asia/Tokyo", "Wren": "Europe/London", "Condor": "America/Los_Angeles"}
    crane, wren, condor = friends = [Friend(*each, new_table, server.clock) for each in zones.items()]
    server.clock.now = crane.moment(WEEK[0], 6)
    club = form_a_club(wren, [crane, condor])

    for number, day in enumerate(WEEK):
        crane.play_daily(day, 7)  # In UTC it is still the day before.
        if number != 2:
            wren.play_daily(day, 12)
        condor.play_daily(day, {1: 13, 4: 24.5}.get(number, 21))  # At 21:00, UTC is a day ahead.
        if number == 3:
            recover_on_a_new_phone(condor)
    expect(condor.result()).to_contain_text("of 3 in the day’s results")
    expect(condor.result()).to_contain_text("Daily streak: 7")
    share_a_deal(wren, crane)

    server.clock.advance(days=1)
    best = max(friend.points for friend in friends)
    condor.open(club)
    condor.table.link("Week before").tap()
    for friend in friends:
        cells = condor.page.locator(".league tr", has_text=friend.name).locator("td")
        rank = 1 + sum(other.points > friend.points for other in friends)
        days = [friend.scores.get(day, "\N{EN DASH}") for day in WEEK]
        expect(cells).to_have_text([str(figure) for figure in (rank, *days, friend.points)])
        if friend.points == best:
            expect(condor.page.get_by_text("Won by")).to_contain_text(friend.name)
