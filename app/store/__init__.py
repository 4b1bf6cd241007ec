"""The only SQL. Functions take Records, so that the caller decides what one transaction holds."""
