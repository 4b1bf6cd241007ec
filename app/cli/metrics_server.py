"""Serves the sums of all workers' metrics, on an address apart from the site's."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from app.engine.errors import Refusal
from app.platform.settings import PREFIX


@contextmanager
def serving_metrics(host: str, port: int) -> Iterator[int]:
    """Serves metrics, and gives the port. Workers count in files that outlast them, so no count falls."""
    with tempfile.TemporaryDirectory(prefix="idle-year-metrics-", ignore_cleanup_errors=True) as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        # Only now: the library reads that variable as it is imported.
        from prometheus_client import CollectorRegistry, multiprocess, start_http_server

        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        try:
            server, _ = start_http_server(port, host, registry)
        except (OSError, UnicodeError) as error:
            raise Refusal(
                f"Cannot serve metrics on {host}, port {port}: {getattr(error, 'strerror', error)}. "
                f"See {PREFIX}METRICS_HOST and {PREFIX}METRICS_PORT."
            ) from None
        with server:
            try:
                yield server.server_port
            finally:
                server.shutdown()
