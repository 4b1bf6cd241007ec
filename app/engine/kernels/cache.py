"""Where compiled kernels are kept between runs."""

import hashlib
import os
import tempfile
from functools import cache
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
    digest = hashlib.sha256()
    for source in sorted(Path(app.__file__).parent.glob("**/kernels/*.py")):
        digest.update(source.read_bytes())
    return cache_root() / f"kernels-{digest.hexdigest()[:16]}"


def compiled_mark() -> Path:
    """A file that exists once all the kernels have been compiled into the cache."""
    return cache_folder() / "compiled"


@cache
def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="idle-year-")
