"""Loads the solver's kernels in the background, so that the site serves while they compile."""

import logging
import os
import subprocess
import sys
import threading
from concurrent.futures import Future

from app.engine.kernels.cache import cache_root, compiled_mark
from app.games.warm_up import is_warm, warm_up
from app.platform.searches.pool import lower_priority

_log = logging.getLogger(__name__)


class SolverLoader:
    def __init__(self) -> None:
        self.outcome: Future[bool] = Future()  # Whether the kernels could be loaded.
        self.outcome.set_running_or_notify_cancel()  # A running future cannot be cancelled by a waiter.
        self._compiler: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def start(self) -> None:
        if is_warm():
            self.outcome.set_result(True)
        else:
            threading.Thread(target=self._load, name="solver-loader", daemon=True).start()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            if self._compiler:
                self._compiler.kill()

    def _load(self) -> None:
        lower_priority()
        try:
            self._compile()
            if not self._is_closed:
                warm_up()
                self.outcome.set_result(True)
        except Exception:
            _log.exception("The solver could not be loaded.")
            self.outcome.set_result(False)

    def _compile(self) -> None:
        """Compiles into the cache in another process. In this one, it would slow requests and keep memory."""
        settings = {"NUMBA_CACHE_DIR": str(cache_root()), "PYTHONPATH": os.pathsep.join(sys.path)}
        with self._lock:
            if self._is_closed or compiled_mark().exists():
                return
            self._compiler = subprocess.Popen(
                [sys.executable, "-P", "-m", "app.analysis"],
                env=os.environ | settings,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,  # A fault will show again when the kernels load here.
            )
        self._compiler.wait()
