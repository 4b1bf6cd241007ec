"""Where compiled kernels are kept between runs."""

import hashlib
import os
import platform
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

import platformdirs

import app


@cache
def cache_root() -> Path:
    """NUMBA_CACHE_DIR, else the user's cache folder, else (if that is read-only) a folder for this run."""
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("idle-year"))
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return Path(_scratch_folder().name)
    return root


@cache
def cache_folder() -> Path:
    """Named for the source of all kernels: Numba alone misses an edit to a function in another file."""
    user = os.geteuid() if sys.platform != "win32" else 0  # No other user could write to a folder of root's.
    digest = hashlib.sha256(str(user).encode())
    for source in _sources():
        digest.update(source.read_bytes())
    return cache_root() / f"kernels-{digest.hexdigest()[:16]}"


def compiled_mark() -> Path:
    """A file that exists once the kernels are cached. Its name changes when Numba would compile again."""
    stamps = [(source, source.stat().st_mtime) for source in _sources()]
    setting = repr((stamps, sys.version, version("numba"), platform.node()))
    return cache_folder() / f"compiled-{hashlib.sha256(setting.encode()).hexdigest()[:16]}"


def _sources() -> list[Path]:
    return sorted(Path(app.__file__).parent.glob("**/kernels/*.py"))


@cache
def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="idle-year-")
