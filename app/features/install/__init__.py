"""Keeping the site on a home screen."""
