"""A player's own mistakes, as positions to solve."""
