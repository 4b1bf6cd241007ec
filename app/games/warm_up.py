"""Loads every game's kernels ahead of need."""

from functools import cache

from app.engine.coaching.model_player import player_at
from app.engine.game import Deal, Game
from app.engine.solving.solver import is_winnable
from app.games.rule_sets import classic_rule_sets


@cache
def warm_up() -> None:
    """Compiles the kernels, or loads them from the cache. Otherwise the first search does."""
    for rules in classic_rule_sets():
        is_winnable(rules.start(rules.family.deck), seconds=0.01)  # Numba leaves some set-up to a first call.
        if player := player_at(Game(Deal(rules, rules.family.deck))):
            player.line()


def is_warm() -> bool:
    return warm_up.cache_info().currsize > 0
