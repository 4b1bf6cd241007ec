"""Hints, reviews and grades."""
