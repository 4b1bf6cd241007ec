"""The only SQL. Functions take a connection, so that the caller decides what one transaction holds."""
