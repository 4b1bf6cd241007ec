"""Routes that answer with HTML."""
