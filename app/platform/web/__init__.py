"""HTTP, templates and static files."""
