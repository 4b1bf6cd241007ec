"""How fast one address may make players, games and searches. A classroom of 30 stays well inside."""

import ipaddress
import math
import time
from contextlib import suppress
from typing import Literal

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.rules.errors import Refusal

Rate = Literal["new players", "new games", "searches"]

RATES: dict[Rate, tuple[int, str]] = {
    "new players": (300, "hour"),
    "new games": (600, "minute"),
    "searches": (2400, "minute"),
}


class TooFast(Refusal):
    code = "rate_limited"

    def __init__(self, rate: Rate, retry_after: int) -> None:
        super().__init__(f"There have been too many {rate} from your address. Try again in {retry_after} s.")
        self.retry_after = retry_after


class Rates:
    def __init__(self, multiplier: float) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._limits = {
            rate: parse(f"{math.ceil(count * multiplier)}/{period}")
            for rate, (count, period) in RATES.items()
            if multiplier
        }

    def spend(self, rate: Rate, address: str) -> None:
        if limit := self._limits.get(rate):
            key = rate, _subscriber(address)
            if not self._limiter.hit(limit, *key):
                reset_time = self._limiter.get_window_stats(limit, *key).reset_time
                raise TooFast(rate, max(1, math.ceil(reset_time - time.time())))


def _subscriber(address: str) -> str:
    """An IPv6 subscriber has a whole /64 to choose addresses from."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
    return address
