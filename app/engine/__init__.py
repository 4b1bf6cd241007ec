"""What every game shares: cards, positions, a game, and what a solver and a coach must answer."""
