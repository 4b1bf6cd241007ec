"""`python -m app.analysis` compiles the kernels into the cache, ahead of the first search."""

from app.analysis.solver import warm_up

warm_up()
