"""A real PgBouncer in transaction mode, in front of a test's database."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from app.platform.database.location import read_url
from tests.postgres import administrator
from tests.servers import wait_until

# Two sessions, used in turn, so that whatever a transaction leaves in one is missed by the next.
CONFIGURATION = """
[databases]
site = {server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 2
min_pool_size = 2
server_round_robin = 1
query_wait_timeout = 5
"""


@contextmanager
def pgbouncer(database_url):
    """Gives the URL by which the same database is reached through it."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        file = Path(folder, "pgbouncer.ini")
        file.write_text(CONFIGURATION.format(server=_server_of(database_url), port=port))
        user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        with subprocess.Popen([program, "--quiet", file], user=user) as process:
            try:
                wait_until(lambda: _is_listening(port))
                yield f"postgresql://anyone@127.0.0.1:{port}/site"
            finally:
                process.kill()


def _server_of(database_url):
    with administrator() as connection:
        info = connection.connection.driver_connection.info  # With what the PG* variables add to the URL.
        host = "127.0.0.1" if info.host.startswith("/") else info.host
        parts = {"host": host, "port": info.port, "user": info.user, "password": info.password}
    parts["dbname"] = read_url(database_url).database
    return " ".join(f"{name}={value}" for name, value in parts.items() if value)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
