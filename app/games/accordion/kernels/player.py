"""Model players of Accordion. Each looks one move ahead by its habits, and works out the ending."""

import numpy as np

from app.engine.kernels.compiler import WORDS, Words, count_bits, inlined, kernel, lowest_bit, mixed
from app.games.accordion.kernels.row import (
    REACHES,
    ROW_WORDS,
    RULES,
    Row,
    Rules,
    after,
    groups,
    load,
    matches,
    movers,
    packed_move,
    places_of_rank,
    ranks_by_suit,
    store,
)

_FRAME = ROW_WORDS + 1  # A row, then its untried moves: a lane of bits for each reach.
_LANE = 16
_NO_MOVE = -(2**62)
_SLIP, _ENDING, _SEED = 8, 9, 10  # In a player's words, these follow the weights of its habits.
# Gumbel noise in 256ths, from a table: its two logarithms would take longer than judging the move.
_WOBBLES = np.round(-256 * np.log(-np.log((np.arange(1024) + 0.5) / 1024))).astype(np.int64)


@inlined
def _merit(row: Row, rules: Rules, sweeper: int, weights: Words) -> int:
    """The weights are in the order of `habits.Habits`."""
    sweepers = places_of_rank(row, sweeper)
    near, middle, far = movers(row, rules)
    suits, rest, behind, unswept = ranks_by_suit(row.cards), sweepers, 0, 0
    for suit in range(4):
        behind += row.size - 1 - lowest_bit(rest) if rest else 0
        rest &= rest - 1
        unswept += 0 if suits[suit] >> sweeper & 1 else count_bits(suits[suit])
    coverable = count_bits((near >> rules[0] | middle >> rules[1] | far >> rules[2]) & 0b111)
    leaps = count_bits(middle & ~(sweepers | sweepers << rules[1]))
    leaps += count_bits(far & ~(sweepers | sweepers << rules[2]))
    slides = count_bits(near & ~(sweepers | sweepers << rules[0]))
    near_leaps = count_bits(matches(row, rules[1] + 1, rules) & ~(sweepers | sweepers << rules[1] + 1))
    sweeps = count_bits(near & sweepers & ~(sweepers << rules[0]))
    merit = weights[0] * count_bits(sweepers) + weights[1] * behind + weights[2] * unswept
    merit += weights[3] * coverable + weights[4] * leaps + weights[5] * slides
    return int(merit + weights[6] * near_leaps + weights[7] * sweeps)


@inlined
def _worked_out(row: Row, rules: Rules, stack: Words) -> int:
    """The top cards that the best line leaves, of a row that fits a lane."""
    at, fewest, left = -_FRAME, row.size, row.cards
    while fewest > 1:
        at += _FRAME
        near, middle, far = movers(row, rules)
        store(stack, at, row)
        stack[at + ROW_WORDS] = (
            near | middle << _LANE | far << 2 * _LANE if groups(row.cards, rules) < fewest else 0
        )
        while not stack[at + ROW_WORDS]:
            at -= _FRAME
            if at < 0:
                return left
        move = lowest_bit(stack[at + ROW_WORDS])
        stack[at + ROW_WORDS] ^= 1 << move
        row = after(load(stack, at), move % _LANE, rules[move // _LANE])
        if row.size < fewest:
            fewest, left = row.size, row.cards
    return left


@kernel(f"{WORDS}({WORDS}, {RULES}, int64, int64[:, ::1], {WORDS})")
def playouts(root: Words, rules: Rules, sweeper: int, players: Words, line: Words) -> Words:
    """The set of top cards that each player is left with. `line` gets the last one's moves, to its ending."""
    stack, left = np.empty(_LANE * _FRAME, np.int64), np.empty(len(players), np.int64)
    for game in range(len(players)):
        player = players[game]
        slip, ending = player[_SLIP], player[_ENDING]
        row, made, dice = load(root, 0), 0, mixed(player[_SEED] + 1)
        while row.size > ending:
            legal, best, best_source, best_reach = movers(row, rules), _NO_MOVE, 0, 0
            for kind in range(REACHES):
                sources = legal[kind]
                while sources:
                    source, dice = lowest_bit(sources), mixed(dice + 1)
                    sources &= sources - 1
                    merit = _merit(after(row, source, rules[kind]), rules, sweeper, player)
                    merit = (merit << 8) + slip * _WOBBLES[dice & len(_WOBBLES) - 1]
                    if merit > best:
                        best, best_source, best_reach = merit, source, rules[kind]
            if best == _NO_MOVE:
                break
            row, line[made] = after(row, best_source, best_reach), packed_move(best_source, best_reach)
            made += 1
        left[game] = _worked_out(row, rules, stack) if row.size <= ending else row.cards
    return left
