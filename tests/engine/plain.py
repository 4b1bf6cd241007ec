"""A plain exhaustive search over the rules engine, with no pruning, and small games to try it on."""

import random

from app.engine.cards import RANKS, SUITS
from app.engine.game import Deal, Game
from app.games.accordion.rules import ACCORDION
from app.games.five_piles.rules import FIVE_PILES


def best_score(position, seen=None):
    seen = {} if seen is None else seen
    table = position.table
    key = position.tops if position.family is ACCORDION else position.piles, table.stock, table.reserve
    if key not in seen:
        scores = (best_score(position.after(move), seen) for move in position.moves)
        seen[key] = min(scores, default=position.score)
    return seen[key]


def small_deal(rules, seed):
    """A deck of few ranks, so that both wins and losses are common."""
    chance = random.Random(seed)
    if rules.family is ACCORDION:
        ranks = RANKS[: chance.randint(5, 13)]
        size = chance.randint(1, 20 if rules.has_stock else 10)
        return Deal(rules, tuple(chance.sample([rank + suit for rank in ranks for suit in SUITS], size)))
    if rules.family is not FIVE_PILES:
        return Deal.numbered(rules, seed + 1)
    size, kings = chance.choice([(7, 1), (7, 3), (12, 0), (12, 2), (12, 4), (17, 1), (17, 3)])
    pairs = [(low + suit, high + suit) for low, high in ("AQ", "2J", "3T", "49", "58") for suit in SUITS]
    cards = [card for pair in chance.sample(pairs, (size - kings) // 2) for card in pair]
    return Deal(rules, tuple(chance.sample(cards + ["K" + suit for suit in SUITS[:kings]], size)))


def played_at_random(deal, seed, most_moves=200):
    chance, game = random.Random(seed), Game(deal)
    while game.position.moves and len(game.moves) < most_moves:
        game = game.play(chance.choice(game.position.moves))
    return game


def end_of(position, line):
    for move in line:
        position = position.after(move)
    assert not position.moves
    return position


def with_unseen_reversed(game):
    """A game that looks the same to its player, with the cards yet to be seen in the opposite order."""
    unseen = game.unseen
    backwards = (card for card in reversed(game.deal.deck) if card in unseen)
    deck = tuple(next(backwards) if card in unseen else card for card in game.deal.deck)
    return Game(Deal(game.deal.rules, deck), game.moves)
