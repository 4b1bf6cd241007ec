"""The menu's options."""
