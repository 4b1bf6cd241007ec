"""Whole games to play through the site, worked out with the rules engine. For tests and benchmarks."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby

from app.engine.coaching.course import course_of
from app.engine.coaching.rules_of_thumb import played_by
from app.engine.game import Deal, Game
from app.engine.position import Move
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS


def new_game(rules: str, number: int) -> Game:
    return Game(Deal.numbered(RULE_SETS[rules], number))


def careless_game(rules: str, number: int, seed: int = 1) -> Game:
    game, chance = new_game(rules, number), random.Random(seed)
    while game.position.moves:
        game = game.play(chance.choice(game.position.moves))
    return game


def first_listed(rules: str, number: int) -> Game:
    """Always the API's first legal move."""
    game = new_game(rules, number)
    while game.position.moves:
        game = game.play(game.position.moves[0])
    return game


def by_the_ideas(rules: str, number: int, count: int = 3) -> Game:
    """The game of a player who knows the course's first so many ideas."""
    start = new_game(rules, number)
    course = course_of(start.deal.rules)
    assert course
    strategy = course.strategy_of(start)
    return Game(start.deal, played_by(course.up_to(count), start.position, strategy))


def best_game(rules: str, number: int) -> Game:
    game = new_game(rules, number)
    return Game(game.deal, solve(game.position, 30).moves)


def stretches(moves: Sequence[Move]) -> Iterator[tuple[bool, list[Move]]]:
    """Splits a game into runs of moves, each with whether it is worth playing by hand in a browser.

    Those that are: the first two, the first of each kind, and the last four.
    """
    kinds = [tuple(map(len, move.split("-"))) for move in moves]  # A deal, a card and a gap differ in length.
    by_hand = {0, 1, *map(kinds.index, kinds), *range(len(moves))[-4:]}
    for is_by_hand, places in groupby(range(len(moves)), by_hand.__contains__):
        yield is_by_hand, [moves[place] for place in places]
