"""A practised player for each family: it sees only what a player sees, follows habits, and sometimes slips.

Its share of won playouts is *the chance*, by which the coach judges positions, moves and deals.
"""
