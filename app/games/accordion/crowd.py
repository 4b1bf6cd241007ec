"""Accordion's model players, and what comes of their games. Importing this loads Numba, which is slow."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from app.engine.cards import RANKS, Card
from app.engine.coaching.crowd import quirks
from app.engine.coaching.model_player import Forecast
from app.engine.kernels.compiler import Words
from app.engine.position import Move
from app.games.accordion.habits import ENDING, weights
from app.games.accordion.kernels.player import playouts, random_wins
from app.games.accordion.kernels.search import CODES, decoded, encoded
from app.games.accordion.rules import Accordion
from app.games.accordion.sweep import Sweep

SLIP = 20  # The size of the random error in an expert's score for a move. A leap weighs 80.
# From expert to careless: each level's random error, and how many piles at the end it works out.
LEVELS = ((SLIP, 8), (60, 8), (120, 6), (300, 5), (1200, 4), (20_000, 3))

# The weights of the habits, a weight for moves further right, and the size of the random error.
Style = tuple[int, ...]
_STYLES: tuple[Style, ...] = (
    (*weights(), 0, 45),  # Careful, with the trained weights.
    (*weights(), 4, 90),  # Hasty.
    (3000, -120, -20, 40, 10, 0, 0, 0, 8, 15),  # As the course teaches: clear from the right.
    (3000, -70, -40, 80, 40, 10, 10, 30, 8, 30),  # Between the course and the trained weights.
)
_FIRST_PLAYOUTS = 80  # If none of these wins, the rest are not played.
_BEST_GAMES = 8
_WIN_BONUS = 20  # Piles.


def model(style: Iterable[float], ending: int, seed: int, foresight: int = 0) -> Words:
    """A player in the form that the kernel takes. It looks `foresight` moves beyond the one it makes."""
    return np.rint([*style, ending, foresight, seed]).astype(np.int64)


def _varied_player(style: Style, ending: int, seed: int, variety: float, foresight: int = 0) -> Words:
    return model(np.multiply(style, quirks(seed, len(style), variety)), ending, seed, foresight)


_PRACTISED = np.array([_varied_player(_STYLES[seed % 4], ENDING, seed, 0.6) for seed in range(240)])
_FAR_SIGHTED = np.array(
    [_varied_player(_STYLES[1 + seed % 2], ENDING, seed, 0.6, foresight=2) for seed in range(1000, 1080)]
)
_OF_ALL_LEVELS = np.array(
    [
        _varied_player((*weights(), 0, slip), ending, seed, 0.25)
        for seed, (slip, ending) in enumerate(20 * LEVELS)
    ]
)


def play_out(position: Accordion, sweeper: str, players: Words) -> Words:
    """For each player, the set of top cards at the end of its game: 13 bits for each suit."""
    return playouts(*encoded(position), RANKS.index(sweeper), players, np.empty(52, np.int64))


def line_to_the_ending(position: Accordion, sweeper: str, player: Words) -> tuple[Move, ...]:
    """It stops sooner if the player is stuck."""
    line = np.zeros(52, np.int64)
    playouts(*encoded(position), RANKS.index(sweeper), player.reshape(1, -1), line)
    return decoded(position, line[line != 0])


@lru_cache(maxsize=1024)
def _first_cards_left(position: Accordion, sweeper: str) -> Words:
    return play_out(position, sweeper, _PRACTISED[: 1 if position.score <= ENDING else _FIRST_PLAYOUTS])


@lru_cache(maxsize=1024)
def cards_left(position: Accordion, sweeper: str) -> Words:
    """The set of top cards that each playout ends with."""
    left = _first_cards_left(position, sweeper)
    if position.score <= ENDING or not share_won(left):
        return left
    return np.concatenate([left, play_out(position, sweeper, _PRACTISED[_FIRST_PLAYOUTS:])])


def share_won(left: Words) -> float:
    """`left` has a set of cards for each game, as bits. A game with one bit set was won."""
    return int(np.count_nonzero(left & left - 1 == 0)) / len(left)


def _forecast_from(left: Words) -> Forecast:
    return Forecast(share_won(left), round(int(np.bitwise_count(left).sum()) / len(left), 4), _WIN_BONUS)


@lru_cache(maxsize=1024)
def forecast(position: Accordion, sweeper: str) -> Forecast:
    return _forecast_from(cards_left(position, sweeper))


def rough_forecast(position: Accordion, sweeper: str) -> Forecast:
    """From the first playouts alone."""
    return _forecast_from(_first_cards_left(position, sweeper))


@lru_cache(maxsize=64)
def far_sighted_forecast(position: Accordion, sweeper: str) -> Forecast:
    """A second opinion, from players who look ahead. They are too slow to ask about every move."""
    return _forecast_from(play_out(position, sweeper, _FAR_SIGHTED))


@lru_cache(maxsize=128)
def shares_left(row: Sweep) -> dict[Card, float]:
    """For each top card, the share of the playouts that end with it still on top of a pile."""
    bits = [CODES[card] for card in row.tops]
    shares = (cards_left(row.position, row.sweeper)[:, None] >> bits & 1).mean(axis=0)
    return dict(zip(row.tops, shares.tolist(), strict=True))


@lru_cache(maxsize=64)
def best_games(row: Sweep) -> tuple[tuple[Move, ...], ...]:
    """The moves, down to the ending, of a few of the playouts that leave the fewest piles."""
    piles = np.bitwise_count(cards_left(row.position, row.sweeper))
    best = np.flatnonzero(piles == piles.min())[:_BEST_GAMES]
    return tuple(line_to_the_ending(row.position, row.sweeper, _PRACTISED[each]) for each in best)


def scores(position: Accordion, sweeper: str) -> tuple[int, ...]:
    """The final scores of players from careless to expert."""
    return tuple(left.bit_count() for left in play_out(position, sweeper, _OF_ALL_LEVELS).tolist())


def line_by_habit(position: Accordion, sweeper: str) -> tuple[Move, ...]:
    """The moves of a player who makes no random errors, down to the ending."""
    return line_to_the_ending(position, sweeper, model((*weights(), 0, 0), ENDING, 0))


def lucky_wins(position: Accordion, games: int) -> int:
    """How many of so many games random play wins."""
    return random_wins(*encoded(position), games)
