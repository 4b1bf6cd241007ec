"""The solver, for any game."""
