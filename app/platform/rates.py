"""The rate limits for each IP address. A classroom of 30 stays well within them."""

import ipaddress
import math
import time
from contextlib import suppress
from typing import Literal

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.engine.errors import Refusal
from app.engine.reason import Reason

Rate = Literal[
    "new players", "new games", "finished games", "other changes", "searches", "milliseconds of searching"
]

RATES: dict[Rate, tuple[int, str]] = {
    "new players": (300, "hour"),
    "new games": (600, "minute"),
    "finished games": (1200, "minute"),
    "other changes": (600, "minute"),
    "searches": (2400, "minute"),
    # A few hard searches could otherwise keep the solver from everyone else.
    "milliseconds of searching": (30_000, "minute"),
}


class TooFast(Refusal):
    code = "rate_limited"

    def __init__(self, rate: Rate, retry_after: int) -> None:
        super().__init__(Reason("too_often", rate=rate, seconds=retry_after))
        self.retry_after = retry_after


class Rates:
    def __init__(self, multiplier: float) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._limits = {
            rate: parse(f"{math.ceil(count * multiplier)}/{period}")
            for rate, (count, period) in RATES.items()
            if multiplier
        }

    def spend(self, rate: Rate, address: str, amount: int = 1) -> None:
        self.check(rate, address)
        self.charge(rate, address, amount)

    def check(self, rate: Rate, address: str) -> None:
        """Refuses an address that has used up its share."""
        if limit := self._limits.get(rate):
            window = self._limiter.get_window_stats(limit, rate, subscriber(address))
            if window.remaining <= 0:
                raise TooFast(rate, max(1, math.ceil(window.reset_time - time.time())))

    def charge(self, rate: Rate, address: str, amount: int = 1) -> None:
        if limit := self._limits.get(rate):
            self._limiter.hit(limit, rate, subscriber(address), cost=amount)


def subscriber(address: str) -> str:
    """What a rate is counted for: the address itself, or in IPv6 the /64 that one subscriber has."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address
