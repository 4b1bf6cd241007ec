"""Throwaway Python environments, which uv makes in seconds."""

import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

from tests.servers import CHECKOUT


def uv(*arguments: str | Path) -> None:
    # The system's certificates are those that pip is usually set up to trust.
    subprocess.run([find_uv_bin(), "--quiet", "--system-certs", *arguments], cwd=CHECKOUT, check=True)


def new_environment(folder: Path) -> Path:
    """Gives its Python."""
    uv("venv", "--python", sys.executable, folder)
    return folder / "bin/python"
