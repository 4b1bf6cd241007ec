"""A finished game, sent to a friend to beat."""
