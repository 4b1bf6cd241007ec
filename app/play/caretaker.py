"""A thread for what a request had no time to finish, and for what a server that died left behind."""

import logging
import threading
from collections.abc import Callable, Sequence

from app.platform.database.connection import Outage

Work = Callable[[Callable[[], bool]], object]  # Its argument says when to stop early.


_log = logging.getLogger(__name__)


class Caretaker:
    def __init__(self, chores: Sequence[Work], seconds: float) -> None:
        self._chores, self._seconds = chores, seconds
        self._has_news, self._is_closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._make_rounds, name="caretaker", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._has_news.set()

    def close(self) -> None:
        self._is_closing.set()
        self.wake()
        self._thread.join()

    def _make_rounds(self) -> None:
        while not self._is_closing.is_set():
            for chore in self._chores:
                try:
                    # A wake-up cuts a round short, so that a merge need not wait for a long deletion.
                    chore(self._has_news.is_set)
                except Outage:
                    pass  # It has been logged, and the next round tries again.
                except Exception:
                    _log.exception("A chore could not be finished.")
            self._has_news.wait(self._seconds)
            self._has_news.clear()
