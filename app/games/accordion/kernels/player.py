"""Model players of Accordion. Each weighs the moves by its habits, and works out the ending.

They play in *teams*, move for move, so that one vector instruction serves a whole team. For a loop over a
team to compile that way, it must have no branch and use only one array.
"""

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
    packed_move,
    places_of_rank,
    store,
    unpacked_move,
)

_FRAME = ROW_WORDS + 1  # A row, then its untried moves: a lane of bits for each reach.
_LANE = 16  # Bits, one for each pile of an ending.
_ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
_NO_MOVE = -(2**62)  # Less than any move's worth.
_PLACE_BITS = 8  # A move's place in the list is part of its worth, so that the first of equal moves is made.
_TEAM = 8  # Words in the widest vector.
# A team's array is a run of fields, each with a word for every member. These are where the fields begin.
_FIELDS = range(0, 32 * _TEAM, _TEAM)
_SIZE = _FIELDS[7]  # The first fields are a row's, and the next are a player's, as in `crowd.model`.
_WEIGHTS, *_, _RIGHTMOST, _SLIP, _ENDING, _FORESIGHT, _DICE = _FIELDS[ROW_WORDS:22]
_STOP, _WORTH = _FIELDS[22:24]  # The size of row at which a member stops, and the worth of its last move.
_NEAR, _MIDDLE, _FAR, _COUNT, _WOBBLE = _FIELDS[24:29]  # Its moves still to weigh, and how many it had.
_BEST, _SECOND, _THIRD = _FIELDS[29:]
_TEAM_WORDS = _FIELDS.stop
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
def _after(row: Row, move: int) -> Row:
    source, reach = unpacked_move(move & below(MOVE_BITS))
    return after(row, source, reach)


@inlined
def _eight(team: Words, at: int) -> tuple[int, int, int, int, int, int, int, int]:
    """A member's words in eight fields that follow one another."""
    low = team[at], team[at + _TEAM], team[at + 2 * _TEAM], team[at + 3 * _TEAM]
    return low + (team[at + 4 * _TEAM], team[at + 5 * _TEAM], team[at + 6 * _TEAM], team[at + 7 * _TEAM])  # noqa: RUF005


@inlined
def _row_of(team: Words, member: int) -> Row:
    w = _eight(team, member)
    return Row(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], 0)


@inlined
def _is_playing(team: Words, member: int) -> bool:
    return bool(team[_SIZE + member] > team[_STOP + member])


@inlined
def _weigh(team: Words, rules: Rules, sweeper: int) -> bool:
    """Finds each member's three highest worths, with the moves in their low bits. False if none plays on."""
    most = playing = 0
    for member in range(_TEAM):
        is_playing, dice = _is_playing(team, member), team[_DICE + member]
        near, middle, far = movers(_row_of(team, member), rules)
        count = count_bits(near) + count_bits(middle) + count_bits(far) if is_playing else 0
        team[_NEAR + member], team[_MIDDLE + member], team[_FAR + member] = near, middle, far
        team[_COUNT + member], team[_DICE + member] = count, mixed(dice + 1) if is_playing else dice
        team[_BEST + member] = team[_SECOND + member] = team[_THIRD + member] = _NO_MOVE
        most, playing = max(most, count), playing + is_playing
    for place in range(most):
        for member in range(_TEAM):
            team[_WOBBLE + member] = _WOBBLES[mixed(mixed(team[_DICE + member] + place)) & len(_WOBBLES) - 1]
        for member in range(_TEAM):
            source, reach = _next_move(team, member, rules)
            row, weights = _row_of(team, member), _eight(team, _WEIGHTS + member)
            merit = _merit(after(row, source, reach), rules, sweeper, weights)
            worth = (merit + team[_RIGHTMOST + member] * source << 8) + team[_SLIP + member] * team[
                _WOBBLE + member
            ]
            to_come = team[_COUNT + member] - place
            worth = worth << _PLACE_BITS + MOVE_BITS | to_come << MOVE_BITS | packed_move(source, reach)
            _rank(team, member, worth if to_come > 0 else _NO_MOVE)
    return playing > 0


@inlined
def _next_move(team: Words, member: int, rules: Rules) -> tuple[int, int]:
    """Takes one of the moves still to weigh, in the order of `list_moves`. With none, it gives nonsense."""
    near, middle, far = team[_NEAR + member], team[_MIDDLE + member], team[_FAR + member]
    sources = near if near else middle if middle else far | 1 << 52
    others = ~(sources & -sources)  # The usual `x & x - 1` here compiles to a call that has no vector form.
    team[_NEAR + member] = near & others
    team[_MIDDLE + member] = middle if near else middle & others
    team[_FAR + member] = far if near | middle else far & others
    return lowest_bit(sources), rules[0] if near else rules[1] if middle else rules[2]


@inlined
def _rank(team: Words, member: int, worth: int) -> None:
    best, second = team[_BEST + member], team[_SECOND + member]
    team[_BEST + member] = max(best, worth)
    team[_SECOND + member] = max(second, min(best, worth))
    team[_THIRD + member] = max(team[_THIRD + member], min(second, worth))


@inlined
def _move(team: Words) -> None:
    """Each member makes its best move. One that has none stops."""
    for member in range(_TEAM):
        best, row = team[_BEST + member], _row_of(team, member)
        worth, stop = team[_WORTH + member], team[_STOP + member]
        team[_WORTH + member] = best if _is_playing(team, member) else worth
        team[_STOP + member] = row.size if best == _NO_MOVE else stop
        moved = _after(row, best)
        row = row if best == _NO_MOVE else moved
        for field in range(8):
            team[field * _TEAM + member] = row[field]


@inlined
def _look_ahead(team: Words, scouts: Words, rules: Rules, sweeper: int, stack: Words) -> None:
    """Members with foresight play on a little from each of their best moves, and pick what leads highest."""
    for choice in (_BEST, _SECOND, _THIRD):
        for at in range(_TEAM_WORDS):
            scouts[at] = team[at]
        for member in range(_TEAM):
            foresight, size = team[_FORESIGHT + member], team[_SIZE + member]
            scouts[_BEST + member] = team[choice + member] if foresight else _NO_MOVE
            scouts[_STOP + member] = max(team[_STOP + member], size - 1 - foresight)
        _move(scouts)
        while _weigh(scouts, rules, sweeper):
            _move(scouts)
        for member in range(_TEAM):
            team[_DICE + member] = scouts[_DICE + member]
            if scouts[_SIZE + member] == team[_SIZE + member]:
                continue
            worth = scouts[_WORTH + member]
            if scouts[_SIZE + member] == team[_ENDING + member]:
                worth = -count_bits(_worked_out(_row_of(scouts, member), rules, stack))
            if choice == _BEST or worth > team[_WORTH + member]:
                team[_BEST + member], team[_WORTH + member] = team[choice + member], worth


@kernel(f"{WORDS}({WORDS}, {RULES}, int64, int64[:, ::1], {WORDS})")
def playouts(root: Words, rules: Rules, sweeper: int, players: Words, line: Words) -> Words:
    """The set of top cards that each player is left with. `line` gets the last one's moves, to its ending.

    The row must have no stock.
    """
    stack, left = np.empty(_LANE * _FRAME, np.int64), np.empty(len(players), np.int64)
    team, scouts = np.zeros(_TEAM_WORDS, np.int64), np.empty(_TEAM_WORDS, np.int64)
    for first in range(0, len(players), _TEAM):
        foresight = made = 0
        for member in range(_TEAM):
            player = players[min(first + member, len(players) - 1)]  # The last one fills any spare places.
            for field in range(ROW_WORDS + len(player)):
                team[field * _TEAM + member] = root[field] if field < ROW_WORDS else player[field - ROW_WORDS]
            team[_DICE + member] = mixed(team[_DICE + member] + 1)
            team[_STOP + member] = team[_ENDING + member]
            foresight |= team[_FORESIGHT + member]
        while _weigh(team, rules, sweeper):
            if foresight:
                _look_ahead(team, scouts, rules, sweeper, stack)
            line[made] = team[_BEST + _TEAM - 1] & below(MOVE_BITS)
            made += 1
            _move(team)
        for member in range(min(_TEAM, len(players) - first)):
            row = _row_of(team, member)
            is_ending = row.size <= team[_ENDING + member]
            left[first + member] = _worked_out(row, rules, stack) if is_ending else row.cards
    return left


@kernel(f"int64({WORDS}, {RULES}, int64)")
def random_wins(root: Words, rules: Rules, games: int) -> int:
    """How many of the games are won when every legal move is as likely as any other."""
    moves = np.empty(REACHES * 52, np.int64)
    wins = draws = 0
    for _ in range(games):
        row = dealt(load(root, 0), rules)
        while movers(row, rules) != (0, 0, 0):
            draws += 1
            choice = (mixed(mixed(draws)) & 0xFFFFFFFF) * list_moves(row, rules, moves) >> 32
            row = dealt(_after(row, moves[choice]), rules)
        wins += row.size == 1
    return wins
