"""`python -m app.analysis` compiles the kernels into the cache, ahead of the first search."""

from contextlib import ExitStack, suppress

from filelock import FileLock

from app.engine.kernels.cache import cache_folder, compiled_mark
from app.games.warm_up import warm_up

_PATIENCE_SECONDS = 300

with ExitStack() as turn:
    # Of workers that start together, one compiles and the rest find it done. The lock only saves work.
    with suppress(OSError):
        turn.enter_context(FileLock(cache_folder().with_suffix(".lock"), _PATIENCE_SECONDS))
    warm_up()
    with suppress(OSError):
        compiled_mark().touch()
