"""Model players of Accordion. Each weighs the moves by its habits, and works out the ending."""

import numpy as np

from app.engine.kernels.compiler import WORDS, Words, below, count_bits, inlined, kernel, lowest_bit, mixed
from app.games.accordion.kernels.row import (
    MOVE_BITS,
    REACHES,
    ROW_WORDS,
    RULES,
    Row,
    Rules,
    after,
    dealt,
    groups,
    list_moves,
    load,
    matches,
    movers,
    places_of_rank,
    store,
    unpacked_move,
)

_FRAME = ROW_WORDS + 1  # A row, then its untried moves: a lane of bits for each reach.
_LANE = 16  # Bits, one for each pile of an ending.
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
_ENDLESS = 2**62
_BREADTH = 3  # How many of its best moves a player with foresight looks beyond.
_PLACE_BITS = 8  # A move's place in the list is part of its worth, so that the first of equal moves is made.
_AT_ONCE = 4
_MOST_MOVES = REACHES * 52 + _AT_ONCE
# A player's words are the weights of its habits, and then these.
_RIGHTMOST, _SLIP, _ENDING, _FORESIGHT, _SEED = range(8, 13)
# Gumbel noise in 256ths, from a table: its two logarithms would take longer than judging the move.
_WOBBLES = np.round(-256 * np.log(-np.log((np.arange(1024) + 0.5) / 1024))).astype(np.int64)


@inlined
def _behind(row: Row, places: int) -> int:
    """How many piles lie to the right of the first of these places."""
    return count_bits(below(row.size) & (places ^ -places))


@inlined
def _merit(row: Row, rules: Rules, sweeper: int, weights: tuple[int, ...]) -> int:
    """The weights are in the order of `habits.Habits`."""
    sweepers = places_of_rank(row, sweeper)
    near, middle, far = movers(row, rules)
    second = sweepers & sweepers - 1
    third = second & second - 1
    behind = (
        _behind(row, sweepers) + _behind(row, second) + _behind(row, third) + _behind(row, third & third - 1)
    )
    swept_suits = row.cards >> sweeper & _ACES
    unswept = count_bits(row.cards & ~((swept_suits << 13) - swept_suits))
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
    """Tries every line of a short row, and returns the set of top cards that the best one leaves."""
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


@inlined
def _weigh(
    row: Row, rules: Rules, sweeper: int, player: Words, dice: int, moves: Words, worths: Words
) -> int:
    """Lists the moves' worths to the player, each with its move in its low bits. Returns how many."""
    count = list_moves(row, rules, moves)
    weights = player[0], player[1], player[2], player[3], player[4], player[5], player[6], player[7]
    rightmost, slip = player[_RIGHTMOST], player[_SLIP]
    # With no branch, and rounded up to whole vectors, this loop weighs several moves at once.
    for at in range(count + _AT_ONCE - 1 & -_AT_ONCE):
        source, reach = unpacked_move(moves[at])
        worths[at] = _merit(after(row, source, reach), rules, sweeper, weights) + rightmost * source
    for at in range(count):
        worth = (worths[at] << 8) + slip * _WOBBLES[mixed(mixed(dice + at)) & len(_WOBBLES) - 1]
        worths[at] = worth << _PLACE_BITS + MOVE_BITS | count - at << MOVE_BITS | moves[at]
    return count


@inlined
def _after(row: Row, move: int) -> Row:
    source, reach = unpacked_move(move & below(MOVE_BITS))
    return after(row, source, reach)


@inlined
def _highest(worths: Words, count: int, under: int) -> int:
    highest = -_ENDLESS
    for at in range(count):
        highest = max(highest, worths[at] if worths[at] < under else -_ENDLESS)
    return highest


@kernel(f"{WORDS}({WORDS}, {RULES}, int64, int64[:, ::1], {WORDS})")
def playouts(root: Words, rules: Rules, sweeper: int, players: Words, line: Words) -> Words:
    """The set of top cards that each player is left with. `line` gets the last one's moves, to its ending."""
    stack, left = np.empty(_LANE * _FRAME, np.int64), np.empty(len(players), np.int64)
    moves, worths = np.zeros(_MOST_MOVES, np.int64), np.empty(_MOST_MOVES, np.int64)
    later_worths = np.empty(_MOST_MOVES, np.int64)
    for game in range(len(players)):
        player, row, made = players[game], load(root, 0), 0
        ending, dice = player[_ENDING], mixed(player[_SEED] + 1)
        while row.size > ending and movers(row, rules) != (0, 0, 0):
            dice = mixed(dice + 1)
            count = _weigh(row, rules, sweeper, player, dice, moves, worths)
            choice = tried = _highest(worths, count, _ENDLESS)
            best = -_ENDLESS
            for _ in range(min(count, _BREADTH) if player[_FORESIGHT] else 0):
                # It plays on a little from each of its best moves, and picks the one that leads highest.
                ahead, worth = _after(row, tried), tried
                for _ in range(min(player[_FORESIGHT], ahead.size - ending)):
                    dice = mixed(dice + 1)
                    replies = _weigh(ahead, rules, sweeper, player, dice, moves, later_worths)
                    worth = _highest(later_worths, replies, _ENDLESS)
                    if not replies:
                        break
                    ahead = _after(ahead, worth)
                if ahead.size == ending:
                    worth = -count_bits(_worked_out(ahead, rules, stack))
                if worth > best:
                    best, choice = worth, tried
                tried = _highest(worths, count, tried)
            row, line[made] = _after(row, choice), choice & below(MOVE_BITS)
            made += 1
        left[game] = _worked_out(row, rules, stack) if row.size <= ending else row.cards
    return left


@kernel(f"int64({WORDS}, {RULES}, int64)")
def random_wins(root: Words, rules: Rules, games: int) -> int:
    """How many of the games are won when every legal move is as likely as any other."""
    moves = np.empty(_MOST_MOVES, np.int64)
    wins = draws = 0
    for _ in range(games):
        row = dealt(load(root, 0), rules)
        while movers(row, rules) != (0, 0, 0):
            draws += 1
            choice = (mixed(mixed(draws)) & 0xFFFFFFFF) * list_moves(row, rules, moves) >> 32
            row = dealt(_after(row, moves[choice]), rules)
        wins += row.size == 1
    return wins
