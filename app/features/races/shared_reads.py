"""Reads that the racers' pages share, so that asking often costs the database little."""

import asyncio
from collections.abc import Callable, MutableMapping
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from cachetools import TTLCache
from fastapi.concurrency import run_in_threadpool

from app.play.visit import Visit

T = TypeVar("T")

_MOST_KEPT = 4096


class SharedReads(Generic[T]):
    """Reuses a key's last read for `fresh_for`, even if that read is still under way."""

    def __init__(self, fresh_for: timedelta) -> None:
        self._fresh_for = fresh_for
        self._reads: MutableMapping[object, tuple[datetime, asyncio.Future[T]]] = TTLCache(
            _MOST_KEPT, fresh_for.total_seconds() + 1
        )

    async def get(self, visit: Visit, key: str, read: Callable[[], T]) -> T:
        now, kept = visit.now, self._reads.get((visit.site, key))
        if not (kept and abs(now - kept[0]) < self._fresh_for):
            kept = self._reads[visit.site, key] = now, asyncio.ensure_future(run_in_threadpool(read))
        try:
            return await asyncio.shield(kept[1])  # One who hangs up must not cancel it for the others.
        except Exception:
            self._reads.pop((visit.site, key), None)  # An outage may be over by the next request.
            raise
