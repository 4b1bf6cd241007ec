"""Tries the lowest version of each dependency that pyproject.toml allows: python -m tests.lowest

They go into a throwaway environment, where a quick cross-section of the tests is run.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.environments import new_environment, uv
from tests.servers import CHECKOUT

TEST_TOOLS = ["httpx", "hypothesis", "psutil", "pytest", "pytest-xdist"]
TESTS = [
    "tests/cli/test_copies.py",
    "tests/cli/test_serve.py::test_it_makes_its_database_says_where_and_stops_cleanly",
    "tests/operations/test_pgbouncer.py",
    "tests/operations/test_watching.py",
    "tests/play/test_players.py",
    "tests/site/test_api.py",
    "tests/platform/test_guards.py",
    "tests/site/test_pages.py",
    "tests/previews/test_pages.py",
    "tests/platform/test_searches.py",
]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        python, pins = new_environment(Path(folder, "venv")), Path(folder, "lowest.txt")
        lowest = ["--resolution=lowest-direct", "--only-binary=:all:", "--extra=postgres"]
        uv("pip", "compile", "pyproject.toml", *lowest, "--python", python, "--output-file", pins)
        uv("pip", "install", "--python", python, "--requirement", pins, *TEST_TOOLS)
        # Another Numba would overwrite the usual cache. It fills its own once, before the tests start.
        environment = os.environ | {"NUMBA_CACHE_DIR": folder}
        subprocess.run([python, "-m", "app.analysis"], cwd=CHECKOUT, env=environment, check=True)
        pytest = [
            str(python),
            "-m",
            "pytest",
            "-q",
            "--numprocesses=logical",
            "--dist=worksteal",
            *(sys.argv[1:] or TESTS),
        ]
        return subprocess.run(pytest, cwd=CHECKOUT, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main())
