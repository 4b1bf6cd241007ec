"""The compiled inner loops. Importing any of them imports Numba, so that is put off until a search."""
