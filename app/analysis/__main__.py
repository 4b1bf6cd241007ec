"""`python -m app.analysis` compiles the kernels into the cache, ahead of the first search."""

from contextlib import ExitStack, suppress

from app.analysis.cache import cache_folder
from app.analysis.solver import warm_up
from app.file_lock import FileLock

_PATIENCE_SECONDS = 300

with ExitStack() as turn:
    # Of workers that start together, one compiles and the rest find it done. The lock only saves work.
    with suppress(OSError):
        turn.enter_context(FileLock(cache_folder().with_suffix(".lock")).held(_PATIENCE_SECONDS))
    warm_up()
