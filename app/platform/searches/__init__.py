"""Runs the solver for requests, fairly and at low priority.

A search is an ordinary function on a thread, and is never suspended: the system shares the processor.
`search_queue` decides which may begin, `pool` runs them, and `answers` is what a request asks.
"""
