"""Connections, transactions, formats and copies, on SQLite or PostgreSQL."""
