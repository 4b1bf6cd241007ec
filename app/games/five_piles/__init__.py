"""Five Piles."""
