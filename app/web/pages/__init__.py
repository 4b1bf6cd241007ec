"""Routes that answer with HTML. Each module has a `router`."""
