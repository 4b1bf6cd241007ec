"""A few low-priority threads for searches, with a short queue, so that play never waits for the solver."""

import logging
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from app.analysis.cache import cache_root
from app.analysis.solver import is_warm, warm_up
from app.rules.errors import Refusal
from app.rules.reason import Reason

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_NICENESS = 10
_log = logging.getLogger(__name__)


class Busy(Refusal):
    code = "busy"

    def __init__(self) -> None:
        super().__init__(Reason("solver_busy"))


class SearchPool:
    """Runs `threads` searches at once, and lets `waiting` more queue."""

    def __init__(self, threads: int, waiting: int) -> None:
        self._threads = threads
        self._capacity = threads + waiting
        self._jobs: queue.SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = queue.SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        self._lock = threading.Lock()
        self._compiler: subprocess.Popen[bytes] | None = None
        self._closed = False
        self.ready = False

    @property
    def idle(self) -> bool:
        return self.ready and not self._unfinished

    def start(self) -> None:
        """Returns at once. Searches wait in the queue until the kernels are loaded."""
        threading.Thread(target=self._warm_up, name="search-warm-up", daemon=True).start()

    def submit(self, search: Callable[[*Arguments], Result], *arguments: *Arguments) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            # Whoever waited on a future may be back before its thread has crossed it off.
            if self._closed or sum(not other.done() for other in self._unfinished) >= self._capacity:
                raise Busy
            self._unfinished.add(future)
            self._jobs.put((future, partial(search, *arguments)))
        future.add_done_callback(self._forget)
        return future

    def close(self) -> None:
        """Cancels what is queued. A search that has begun runs out its time, but delays no exit."""
        with self._lock:
            self._closed = True
            unfinished = list(self._unfinished)
            if self._compiler:
                self._compiler.kill()
        for future in unfinished:
            future.cancel()
        for _ in range(self._threads):
            self._jobs.put(None)

    def _forget(self, future: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(future)

    def _warm_up(self) -> None:
        _lower_priority()
        try:
            self._fill_cache()
            if self._closed:
                return
            warm_up()
            self.ready = True
        except Exception:  # Each search will then try for itself, and fail rather than wait for ever.
            _log.exception("The solver could not be loaded.")
        for _ in range(self._threads):
            threading.Thread(target=self._work, name="search", daemon=True).start()

    def _fill_cache(self) -> None:
        """Compiles in another process: here it would hold the GIL for seconds, and keep the memory."""
        settings = {"NUMBA_CACHE_DIR": str(cache_root()), "PYTHONPATH": os.pathsep.join(sys.path)}
        with self._lock:
            if self._closed or is_warm():
                return
            self._compiler = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__],
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # A fault will show again when the kernels load here.
            )
        self._compiler.wait()

    def _work(self) -> None:
        while job := self._jobs.get():
            future, search = job
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(search())
                except Exception as error:
                    future.set_exception(error)


def _lower_priority() -> None:
    """On Linux a priority belongs to one thread, and passes to the threads and processes that it starts."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
