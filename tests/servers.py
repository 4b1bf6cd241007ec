"""Runs the real `idle-year` command, for tests and benchmarks."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

COMMAND = [sys.executable, "-m", "app"]
CHECKOUT = Path(__file__).parent.parent
ADDRESS = re.compile(r"http://[^\s/]+:\d++(?!/metrics)")  # The site's own, in whatever words it is printed.
_PATIENCE_SECONDS = 60


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    log: Path
    url: str = ""

    @property
    def output(self) -> str:
        """All that it has printed and logged."""
        return self.log.read_text()

    def kill(self) -> None:
        """Ends the server and its workers outright, as `kill -9` does."""
        if self.process.poll() is None:
            workers = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            for worker in workers:
                with suppress(psutil.NoSuchProcess):
                    worker.kill()
            self.process.wait()


@contextmanager
def running_server(
    database_url: str,
    *,
    workers: int = 1,
    port: int = 0,
    installed: Path | None = None,
    checkout: Path = CHECKOUT,
    **environment: str,
) -> Iterator[Server]:
    """A server that answers, by default on a free port. Other keywords are environment variables."""
    with tempfile.TemporaryDirectory() as folder, Path(folder, "server.log").open("wb") as log:
        process = subprocess.Popen(
            [*([installed] if installed else COMMAND), "serve", f"--port={port}", f"--workers={workers}"],
            cwd=folder if installed else checkout,
            env=environment_for(database_url, **environment),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
        server = Server(process, Path(log.name))
        try:
            server.url = _wait_for_address(server)
            # There is no TLS to verify, and httpx would take 0.1 s to load the certificates.
            with httpx.Client(timeout=_PATIENCE_SECONDS, trust_env=False, verify=False) as client:
                client.get(f"{server.url}/healthz").raise_for_status()
            yield server
        except BaseException:
            print(server.output, file=sys.stderr)
            raise
        finally:
            server.kill()


def run_command(database_url: str, *arguments: str, **environment: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [*COMMAND, *arguments],
        cwd=CHECKOUT,
        env=environment_for(database_url, **environment),
        capture_output=True,
        text=True,
        timeout=_PATIENCE_SECONDS,
    )


def environment_for(database_url: str, **environment: str) -> dict[str, str]:
    """Ours, less any settings of the developer's own."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("IDLE_YEAR_")}
    return inherited | {"IDLE_YEAR_DATABASE_URL": database_url} | environment


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("What was waited for never happened.")
        time.sleep(0.02)


def _wait_for_address(server: Server) -> str:
    wait_until(lambda: ADDRESS.search(server.output) or server.process.poll() is not None)
    if found := ADDRESS.search(server.output):
        return found[0]
    raise RuntimeError("The server did not start.")
