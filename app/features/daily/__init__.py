"""The daily deals and the daily puzzle."""
