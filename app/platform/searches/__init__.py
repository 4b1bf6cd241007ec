"""Runs the solver for requests, fairly and at low priority.

A request asks `answers` for the result of a search. `search_queue` decides when that search may begin,
and `pool` runs it on a thread. Once begun, a search can be ended early, but never paused.
"""
