"""A player's saved games: their moves, terms, aid and finishes."""
