"""Five Piles' inner loops, which Numba compiles."""
