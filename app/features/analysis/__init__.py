"""The analysis board, on which any move can be tried, and the review that it shows."""
