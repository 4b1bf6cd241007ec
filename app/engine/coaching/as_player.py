"""Plays a deal once as a model player, with no random errors, no playouts and no sight of the stock."""

from app.engine.coaching.model_player import player_at
from app.engine.errors import Unreadable
from app.engine.game import Deal, Game
from app.engine.solving.clock import search_time
from app.engine.solving.solver import Solution


def solve_as_player(deal: Deal) -> Solution:
    """The model player's game. A loss proves nothing, so its verdict is unknown."""
    game, started = Game(deal), search_time()
    while game.position.moves:
        player = player_at(game)
        if player is None:
            raise Unreadable(f"{deal.rules.title} has no practised player.")
        game = Game(deal, game.moves + player.line())
    won = game.outcome.won
    return Solution(
        "winnable" if won else "unknown", game.outcome.score, won, game.moves, search_time() - started
    )
