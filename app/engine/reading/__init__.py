"""Reads cards and moves as people type them."""
