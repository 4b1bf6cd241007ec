"""Turns games into what the templates show."""
