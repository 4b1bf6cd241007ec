"""Idle Year. No Python name in this package is public: see docs/interface.md for what is."""
