"""Hints, reviews and grades, for any game."""
