"""The weekly league."""
