"""idle-year serve: checks all that can go wrong, migrates, and only then starts the workers."""

import errno
import os
import signal
import socket
import sys
from contextlib import suppress

import click
import uvicorn
from uvicorn.config import LOGGING_CONFIG, STARTUP_FAILURE
from uvicorn.supervisors import Multiprocess

from app.cli.opening import opened
from app.rules.errors import Refusal, quoted
from app.settings import PREFIX, Settings, read_settings
from app.store.schema import migrate

_GRACE_SECONDS = 8  # For requests in flight. Docker kills after 10.
_APP_LOGGER = {"handlers": ["default"], "level": "WARNING", "propagate": False}


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any free one.")
@click.option("--workers", type=click.IntRange(1, 256), default=1, help="Processes, up to one a core.")
def command(host: str, port: int, workers: int) -> None:
    """Serve the site (the default)."""
    settings = read_settings()
    _warn_of_unknown_settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _listen(host, port) as listener:
        with opened(settings.database_url) as database:
            migrate(database)
        shown_host = f"[{host}]" if ":" in host else host
        print(f"Idle Year is at http://{shown_host}:{listener.getsockname()[1]} (Ctrl-C stops it)")
        print(f"Its database is {database.place}", flush=True)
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
        log_level="warning",
        log_config=LOGGING_CONFIG | {"loggers": LOGGING_CONFIG["loggers"] | {"app": _APP_LOGGER}},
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
        return socket.create_server(address, family=family, backlog=2048)
    except (socket.gaierror, UnicodeError):
        raise Refusal(f"--host {quoted(host)} is not an address, or a name that can be found.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is already in use. Choose another with --port.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None


def _warn_of_unknown_settings() -> None:
    known = [f"{PREFIX}{name}".upper() for name in Settings.model_fields]
    for name in os.environ:
        if name.startswith(PREFIX) and name not in known:
            print(f"idle-year: ignoring {name}. The settings are {', '.join(known)}.", file=sys.stderr)
