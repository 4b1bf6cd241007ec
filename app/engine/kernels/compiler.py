"""How Python functions become machine code. All numbers in kernels are signed 64-bit words."""

from collections.abc import Callable
from pickle import UnpicklingError
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.cgutils import false_bit
from numba.extending import intrinsic
from numpy.typing import NDArray

from app.engine.kernels.cache import cache_folder

Words: TypeAlias = NDArray[np.int64]
WORDS = "int64[::1]"  # The same, in a kernel's signature.
Dispatcher: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

_numba: Any = numba  # Its annotations are too sparse to check against.


def kernel(signature: str) -> Callable[[Function], Function]:
    """An entry point: compiled, or loaded from the cache, on import. It runs without the GIL."""

    def compiled(function: Function) -> Function:
        usual_folder, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(cache_folder())
        try:
            dispatcher = _numba.njit(cache=True, nogil=True, error_model="numpy")(function)
        finally:
            _numba.config.CACHE_DIR = usual_folder
        _load_or_compile(dispatcher, signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return compiled


def _load_or_compile(dispatcher: Dispatcher, signature: str) -> None:
    try:
        dispatcher.compile(signature)
    except (EOFError, UnpicklingError):  # A file of the cache was cut short.
        dispatcher.recompile()
        dispatcher.compile(signature)
    except OSError:  # The disk is full: the code is good, but is not kept.
        if not dispatcher.signatures:
            raise


def inlined(function: Function) -> Function:
    """A helper that only kernels can call."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, _numba.njit(error_model="numpy", **options)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: object, word: object) -> tuple[object, object]:
        return _numba.int64(_numba.int64), lambda _target, builder, _types, words: emit(builder, words[0])

    return cast(Callable[[int], int], cast(Any, intrinsic)(typed))


count_bits = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, false_bit))
leading_zeros = _instruction(lambda builder, word: builder.ctlz(word, false_bit))


@inlined
def below(place: int) -> int:
    """A mask of the bits below this one."""
    return (1 << place) - 1


@inlined
def mixed(word: int) -> int:
    """Scrambles a word, one to one."""
    word *= 0x2545F4914F6CDD1D
    return word ^ (word >> 32 & 0xFFFFFFFF)
