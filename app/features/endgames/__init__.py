"""Endgames: short rows of Accordion, in levels."""
