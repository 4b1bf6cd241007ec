"""Shared deals: a link that names its sender, and how each who played from it compares with them."""
