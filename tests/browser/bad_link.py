"""A local proxy that delays, drops and repeats the table's requests, as a seed decides."""

import random
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FATES = {
    "fine": 74,
    "request lost": 6,
    "answer lost": 8,
    "answer cut": 4,
    "bad gateway": 3,
    "sent again later": 5,
}


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        if any(part in self.path for part in self.server.spoils):
            self.spoil(None)
        else:
            self.answer(*self.forward(None))

    def do_POST(self):
        self.spoil(self.rfile.read(int(self.headers["content-length"])))

    def spoil(self, body):
        fate, seconds = self.server.next_fate(self.command)
        time.sleep(seconds)
        if fate == "request lost":
            return
        status, headers, text = (
            (502, [], b"<h1>Bad Gateway</h1>") if fate == "bad gateway" else self.forward(body)
        )
        if fate != "answer lost":
            self.answer(status, headers, text[: len(text) // 2] if fate == "answer cut" else text)
        if fate == "sent again later":
            self.server.later(lambda: self.forward(body))

    def forward(self, body):
        connection = HTTPConnection(self.server.site, timeout=60)
        connection.request(self.command, self.path, body, dict(self.headers))
        with connection.getresponse() as response:
            return response.status, response.getheaders(), response.read()

    def answer(self, status, headers, text):
        with suppress(ConnectionError):  # The page may have been reloaded.
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in ("connection", "transfer-encoding"):
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(text)

    def log_message(self, *_):
        pass


class BadLink(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site_url, seed, first_fates, spoils):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.site = urlsplit(site_url).netloc
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.dealt = Counter()
        self.spoils = spoils  # Besides every POST, a GET whose address has one of these in it.
        self._chance, self._first_fates, self._timers = random.Random(seed), list(first_fates), []

    def next_fate(self, method):
        [drawn] = self._chance.choices(list(FATES), list(FATES.values()))
        fate = self._first_fates.pop(0) if self._first_fates and method == "POST" else drawn
        self.dealt[fate] += 1
        return fate, self._chance.choice([0, 0, 0.02, 0.05, 0.15])

    def later(self, work):
        self._timers.append(timer := threading.Timer(0.4, work))
        timer.start()

    def run_dry(self):
        for timer in self._timers:
            timer.join()


@contextmanager
def bad_link(site_url, seed, first_fates=(), spoils=()):
    with BadLink(site_url, seed, first_fates, spoils) as link:
        threading.Thread(target=link.serve_forever).start()
        try:
            yield link
        finally:
            link.shutdown()
            link.run_dry()
