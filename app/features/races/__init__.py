"""Friends who play one strict deal at the same time."""
