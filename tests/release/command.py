"""The real command, with a pipe on each end."""

import subprocess
from contextlib import contextmanager

from tests.servers import CHECKOUT, COMMAND, environment_for, run_command

NO_DATABASE = "sqlite:////dev/null/unused.db"


@contextmanager
def started(database_url, *arguments, **environment):
    with subprocess.Popen(
        [*COMMAND, *arguments],
        cwd=CHECKOUT,
        env=environment_for(database_url, **environment),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def output(database_url, *arguments):
    result = run_command(database_url, *map(str, arguments))
    assert result.returncode == 0, result.stderr
    return result.stdout


def refused(database_url, *arguments, **environment):
    """The one line with which the command stops."""
    result = run_command(database_url, *map(str, arguments), **environment)
    assert (result.returncode, result.stdout) == (2, "")
    [line] = result.stderr.splitlines()
    return line
