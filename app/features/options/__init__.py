"""The menu's checkboxes."""
