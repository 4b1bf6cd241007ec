"""A ladder of short rows."""
