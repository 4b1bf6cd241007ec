"""Whole games to play through the site, worked out with the rules engine. For tests and benchmarks."""

import random

from app.analysis.solver import solve
from app.game import Deal, Game
from app.rules.rule_sets import RULE_SETS


def new_game(rules: str, number: int) -> Game:
    return Game(Deal.numbered(RULE_SETS[rules], number))


def careless_game(rules: str, number: int, seed: int = 1) -> Game:
    game, chance = new_game(rules, number), random.Random(seed)
    while game.position.moves:
        game = game.play(chance.choice(game.position.moves))
    return game


def best_game(rules: str, number: int) -> Game:
    game = new_game(rules, number)
    return Game(game.deal, solve(game.position, 30).moves)
