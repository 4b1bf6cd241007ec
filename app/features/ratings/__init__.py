"""Rated games, and the rating that they add up to."""
