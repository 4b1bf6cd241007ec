"""Accordion's inner loops, which Numba compiles."""
