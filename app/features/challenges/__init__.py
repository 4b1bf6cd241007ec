"""Shared deals: a link that names its sender, and how each friend who plays it compares with them."""
