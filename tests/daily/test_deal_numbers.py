from datetime import date, timedelta

import pytest

from app.engine.deals import numbered_deck
from app.engine.errors import Busy
from app.engine.solving.clock import SearchClock
from app.engine.solving.solver import solve
from app.features.daily.deal_numbers import DAILY_RULES, FIRST_DAY, daily_number


# Players' streaks and boards rest on these. They must never change.
@pytest.mark.parametrize(
    ("day", "numbers"),
    [
        (date(2026, 1, 1), {"accordion": 395450511, "five-piles": 461584112}),
        (date(2028, 2, 29), {"accordion": 996635981, "five-piles": 549460802}),
        (date(2040, 12, 31), {"accordion": 287501691, "five-piles": 340460322}),
    ],
)
def test_a_day_keeps_its_deals(day, numbers):
    assert {rules.name: daily_number(rules, day) for rules in DAILY_RULES} == numbers


def test_a_search_that_is_stopped_skips_no_deal():
    clock = SearchClock()
    clock.is_up = True
    with clock.running(), pytest.raises(Busy):
        daily_number(DAILY_RULES[1], date(2041, 1, 1))


def test_daily_deals_are_winnable_short_and_all_different():
    days = [FIRST_DAY + timedelta(offset) for offset in range(30)]
    deals = [(rules, daily_number(rules, day)) for rules in DAILY_RULES for day in days]
    assert len({number for _, number in deals}) == len(deals)
    for rules, number in deals:
        assert 1 <= number < 10**9
        assert solve(rules.start(numbered_deck(number)), 60).verdict == "winnable"
