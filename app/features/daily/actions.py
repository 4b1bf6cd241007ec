"""Finding a day's deal, and reading the dates that name one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from app.engine.errors import NotFound, Unreadable, quoted
from app.engine.game import Deal
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.features.daily import dates, known_deals, store
from app.features.daily.deal_numbers import DAILY_RULES, FIRST_DAY, candidates, daily_number
from app.features.daily.streaks import Streaks
from app.games.rule_sets import find_rules
from app.platform.database.connection import Outage
from app.platform.searches.answers import Search
from app.play import zones
from app.play.saved_game import utc_offset
from app.play.visit import Visit


@dataclass(frozen=True)
class Days:
    """How a player has done at one game's daily deals."""

    rules: RuleSet
    scores: dict[date, int]
    streak: int
    longest_streak: int
    today: date  # Theirs.


def own_days(visit: Visit) -> list[Days]:
    standings, today = [], zones.today_of(visit)
    with visit.reading() as (records, player):
        for rules in DAILY_RULES:
            played = store.played(records, player, rules) if player else {}
            scores, streaks = {day: each.score for day, each in played.items()}, Streaks(played)
            streak = current_streak(visit, streaks) if played else 0
            standings.append(Days(rules, scores, streak, streaks.longest, today))
    return standings


def current_streak(visit: Visit, streaks: Streaks) -> int:
    return streaks.current(zones.today_of(visit), utc_offset(visit.now, zones.zone_of(visit)))


def find_daily_rules(name: str) -> RuleSet:
    rules = find_rules(name)
    if rules not in DAILY_RULES:
        raise NotFound(
            Sentence("%(game)s has no daily deal. Accordion and Five Piles have one each.", game=rules.title)
        )
    return rules


def read_date(text: str, today: date) -> date:
    if not text.strip():
        return today
    typed = re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text.strip())
    try:
        return date(*map(int, typed.groups())) if typed else date.fromisoformat(text)
    except ValueError:
        raise Unreadable(
            Sentence("%(text)s is not a date. Write it like %(date)s.", text=quoted(text), date=today)
        ) from None


def open_day(visit: Visit, text: str) -> date:
    """A day that has a deal: the player's today, if none is named."""
    day = read_date(text, zones.today_of(visit))
    if day > dates.newest_day(visit.now):
        raise NotFound(
            Sentence(
                "The deal for %(date)s is not out yet. It appears once that date has begun somewhere.",
                date=day,
            )
        )
    if day < FIRST_DAY:
        raise NotFound(
            Sentence(
                "There is no deal for %(date)s: the daily deals began on %(first)s.",
                date=day,
                first=FIRST_DAY,
            )
        )
    return day


def read_month(visit: Visit, text: str) -> date:
    """The first day of a month that has deals: this month, if none is named."""
    today = zones.today_of(visit)
    try:
        return open_day(visit, text and f"{text}-01").replace(day=1)
    except Unreadable:
        raise Unreadable(
            Sentence(
                "%(text)s is not a month. Write it like %(month)s.",
                text=quoted(text),
                month=today.isoformat()[:7],
            )
        ) from None


def until_tomorrow(visit: Visit) -> timedelta:
    return dates.end_of(zones.today_of(visit), zones.zone_of(visit)) - visit.now


def recognise(visit: Visit, deal: Deal) -> None:
    """If this may be a current daily deal, finds out, so that it counts however the player reached it."""
    if deal.rules not in DAILY_RULES:
        return
    for day in dates.current_days(visit.now):
        if day >= FIRST_DAY and deal.number in candidates(deal.rules, day):
            deal_of(visit, deal.rules, day)


def deal_of(visit: Visit, rules: RuleSet, day: date) -> Deal:
    with visit.site.database.reading() as records:
        number = known_deals.number_of(records, rules, day)
    if number is None:
        # A search for an old day counts against the visitor's limits, so that it cannot delay today's.
        is_current = dates.oldest_day(visit.now) <= day
        search = Search(("daily", rules, day), lambda: daily_number(rules, day))
        number = visit.answer(search, is_free=is_current)
        with suppress(Outage), visit.storing() as records:
            known_deals.remember(records, rules, day, number)
    return Deal.numbered(rules, number)
