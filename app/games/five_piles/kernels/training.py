"""Teaches the Five Piles network by self-play: each estimate is drawn towards the one after the next row."""

import numpy as np

from app.engine.kernels.compiler import Words, inlined, kernel
from app.engine.kernels.dice import fraction
from app.games.five_piles.kernels.network import (
    CARDS_ROWS,
    CARDS_SCALE,
    NETWORK,
    NEURONS,
    PILES,
    SCRATCH_WORDS,
    WIN_ROWS,
    Floats,
    estimate,
)
from app.games.five_piles.kernels.player import PLACES, TABLES_WORDS, Style, deal, discard, shuffle

_CARDS_WEIGHT = 0.05  # Against that of the win.
_OUTPUT_PACE = 0.3
_HOPELESS = 0.002  # Half of the games below this chance are dropped at each row: they teach little.
_STRAYS = 0.15  # The share of rows played carelessly, so that it also learns to judge a beginner's tables.
_CAREFUL, _CARELESS = Style(0.1, 0.0, 0.0), Style(1.0, 0.0, 0.0)


@inlined
def _correct(
    network: Floats, features: Words, neurons: Floats, rows: int, win_step: float, cards_step: float
) -> None:
    for neuron in range(NEURONS):
        active = max(neurons[neuron], 0.0)
        step = win_step * network[WIN_ROWS + rows, neuron] + cards_step * network[CARDS_ROWS + rows, neuron]
        neurons[neuron] = step if active else 0.0
        network[WIN_ROWS + rows, neuron] += _OUTPUT_PACE * win_step * active
        network[CARDS_ROWS + rows, neuron] += _OUTPUT_PACE * cards_step * active
    for feature in features:
        row = np.uint64(feature)
        for neuron in range(NEURONS):
            network[row, neuron] += neurons[neuron]


@kernel(f"void({NETWORK}, int64, int64, float64)")
def learn(network: Floats, first_game: int, games: int, pace: float) -> None:
    deck, stock = np.arange(52) // 4 + 1, np.zeros(52, np.int64)
    tables, scratch = np.zeros(TABLES_WORDS, np.int64), np.zeros(SCRATCH_WORDS, np.int64)
    before, neurons = np.zeros(PLACES, np.int64), np.zeros(NEURONS, np.float32)
    for game in range(first_game, first_game + games):
        shuffle(deck, stock, game)
        tables[:PLACES] = 0
        dealt, unseen = deal(tables, stock, 0, 0x44444444444440)
        discard(tables, unseen, 9, network, _CARELESS, game, scratch, neurons)
        for rows in range(9, 0, -1):
            for place in range(PILES):
                before[place] = tables[place]
            was_dealt, was_unseen = dealt, unseen
            dealt, unseen = deal(tables, stock, dealt, unseen)
            chance, cards = discard(tables, unseen, rows - 1, network, _CAREFUL, game, scratch, neurons)
            guess, cards_guess, count = estimate(before, was_unseen, rows, network, scratch, neurons)
            cards_step = pace * _CARDS_WEIGHT * (cards - cards_guess) / CARDS_SCALE
            _correct(network, scratch[:count], neurons, rows, pace * (chance - guess), cards_step)
            if chance < _HOPELESS and fraction(game, 100 + rows) < 0.5:
                break
            if fraction(game, 200 + rows) < _STRAYS:
                for place in range(PLACES):
                    tables[place] = before[place]
                deal(tables, stock, was_dealt, was_unseen)
                discard(tables, unseen, rows - 1, network, _CARELESS, game, scratch, neurons)
