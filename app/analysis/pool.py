"""Low-priority threads for searches, so that play never waits for the solver.

Visitors' searches take turns in a bounded line. The site's own have a thread apart.
"""

import logging
import os
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import TypeVar, TypeVarTuple

from app.analysis.cache import cache_root
from app.analysis.line import Line
from app.analysis.solver import is_warm, warm_up
from app.analysis.turns import Client, Job
from app.rules.errors import Refusal
from app.rules.reason import Reason

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

THE_SITE = Client("the site")

_MOST_OWN = 16
_NICENESS = 10
_log = logging.getLogger(__name__)


class Busy(Refusal):
    code = "busy"

    def __init__(self) -> None:
        super().__init__(Reason("solver_busy"))


class WarmingUp(Busy):
    def __init__(self) -> None:
        Refusal.__init__(self, Reason("solver_starting"))


class SearchPool:
    """Runs `threads` of visitors' searches at once, and lets `waiting` more stand in line."""

    def __init__(self, threads: int, waiting: int) -> None:
        self._line = Line(threads, threads + waiting)
        self._own_jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._own_unfinished: set[Job] = set()
        self._lock = threading.Lock()
        self._compiler: subprocess.Popen[bytes] | None = None
        self._closed = False
        self.ready = False

    @property
    def idle(self) -> bool:
        return self.ready and not self._line and not self._own_unfinished

    def start(self) -> None:
        """Returns at once. Searches wait until the kernels are loaded."""
        threading.Thread(target=self._warm_up_and_work, name="site-search", daemon=True).start()

    def enter(self, job: Job) -> None:
        """Takes a job. Its future is cancelled if the job is turned away or dropped, now or later."""
        with self._lock:
            if self._closed or (job.client is THE_SITE and len(self._own_unfinished) >= _MOST_OWN):
                job.future.cancel()
            elif job.client is THE_SITE:
                self._own_unfinished.add(job)
                job.future.add_done_callback(lambda _: self._own_unfinished.discard(job))
                self._own_jobs.put(job)
            else:
                self._line.join(job)

    def submit(self, search: Callable[[*Arguments], Result], *arguments: *Arguments) -> Future[Result]:
        """For the site's own needs, which must be short, and which no visitor may be able to multiply."""
        self.enter(job := Job(THE_SITE, partial(search, *arguments)))
        if job.future.cancelled():
            raise Busy
        return job.future

    def close(self) -> None:
        """Cancels every search, and waits for none."""
        with self._lock:
            self._closed = True
            if self._compiler:
                self._compiler.kill()
        self._line.close()
        for job in self._own_unfinished.copy():
            job.future.cancel()
        self._own_jobs.put(None)

    def _warm_up_and_work(self) -> None:
        _lower_priority()
        try:
            self._fill_cache()
            if self._closed:
                return
            warm_up()
            self.ready = True
        except Exception:  # Each search will then try for itself, and fail rather than wait for ever.
            _log.exception("The solver could not be loaded.")
        self._line.open()
        while job := self._own_jobs.get():
            if not job.future.cancelled():
                _run(job)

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


def _run(job: Job) -> None:
    with suppress(InvalidStateError):  # It was cancelled meanwhile.
        try:
            job.future.set_result(job.work())
        except Exception as error:
            job.future.set_exception(error)


def _lower_priority() -> None:
    """On Linux a priority belongs to one thread, and passes to the threads and processes that it starts."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
