"""Merging, exporting and deleting all that is a player's."""
