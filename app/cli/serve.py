"""idle-year serve: checks all that can go wrong, migrates, and only then starts the workers."""

import errno
import os
import signal
import socket
import sys
from contextlib import ExitStack, suppress

import click
import uvicorn
from uvicorn.config import STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from app.cli.logs import LOG_CONFIG
from app.cli.metrics_server import serving_metrics
from app.engine.errors import Refusal, quoted
from app.engine.kernels.cache import cache_root
from app.platform.database.exclusive_use import serving
from app.platform.database.schema import migrate
from app.platform.settings import PREFIX, read_settings

_GRACE_SECONDS = 8  # For requests in flight. Docker kills after 10.


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, help="Processes, up to one a core.")
def command(host: str, port: int, workers: int) -> None:
    """Serve the site (the default)."""
    settings = read_settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(host, port) as listener, ExitStack() as extras:
        if (metrics_port := settings.metrics_port) is not None:
            metrics_port = extras.enter_context(serving_metrics(settings.metrics_host, metrics_port))
        from app.cli.databases import opened  # Its metrics must load after their folder is set.

        database = extras.enter_context(opened(settings.database_url))
        is_new = migrate(database)
        extras.enter_context(serving(database))
        # Even a folder made for this run is then shared by the workers.
        os.environ["NUMBA_CACHE_DIR"] = str(cache_root())
        print(f"Idle Year is at {_url(host, listener.getsockname()[1])} (Ctrl-C stops it)")
        if metrics_port:
            print(f"Its metrics are at {_url(settings.metrics_host, metrics_port)}/metrics")
        print(f"Its database is {database.place}")
        if is_new:
            print(f"It has made a new, empty database. If the site has players, check {PREFIX}DATABASE_URL.")
        sys.stdout.flush()
        click.get_current_context().exit(_serve(listener, workers))


def _serve(listener: socket.socket, workers: int) -> int:
    config = uvicorn.Config(
        "app.cli.worker:create",
        factory=True,
        workers=workers,
        lifespan="on",
        ws="none",
        proxy_headers=False,  # The application decides whom to believe.
        server_header=False,
        access_log=False,
        log_config=LOG_CONFIG,
        timeout_graceful_shutdown=_GRACE_SECONDS,
        timeout_worker_healthcheck=30,  # A worker that is loading or compiling is slow to answer.
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return 0
    supervisor = Multiprocess(config, [listener])
    supervisor.run()
    return int(any(worker.exitcode == STARTUP_FAILURE for worker in supervisor.processes))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (socket.gaierror, UnicodeError):
        raise Refusal(f"--host {quoted(host)} is not an address, or a name that can be found.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is already in use. Choose another with --port.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None
    # Connections inherit it. Without uvloop nothing else sets it, and each answer's body would wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
