"""Random numbers without a state: the same game and turn always draw the same number."""

import math

from app.engine.kernels.compiler import inlined, mixed


@inlined
def fraction(game: int, turn: int) -> float:
    """Uniform, and strictly between 0 and 1."""
    return ((mixed(mixed(mixed(game + 1) + turn)) & 0xFFFFFFFF) + 0.5) / 2**32


@inlined
def wobble(game: int, turn: int) -> float:
    """Gumbel noise. Added to the moves' scores, it causes errors, and costly ones less often."""
    return -math.log(-math.log(fraction(game, turn)))
