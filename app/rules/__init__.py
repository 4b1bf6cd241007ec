"""The games themselves: pure, immutable, and unaware of the site."""
