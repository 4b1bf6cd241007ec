"""Guesses from its sweepers how likely an Accordion row is to be won. It only orders the beam search.

The weights were fitted by an evolution strategy to win most often with a narrow beam, and then rounded.
"""

from app.engine.kernels.compiler import count_bits, inlined, lowest_bit
from app.games.accordion.kernels.row import Row, Rules, matches, movers, places_of_rank, ranks_by_suit

_BASE = 5000  # Keeps every promise above zero.
_SWEEPER = 120
_SWEEPER_PLACE_FROM_THE_END = -5
_CARD_WITH_NO_SWEEPER_OF_ITS_SUIT = -11
_RANK_IN_PLAY = -4
_MOVE = 2
_NEAR_MISS = 2
_JUMP_THAT_SPARES_THE_SWEEPERS = 7
_LEFT_PILE_THAT_CAN_BE_COVERED = 4


@inlined
def promise(row: Row, rules: Rules, sweeper_rank: int) -> int:
    sweepers = places_of_rank(row, sweeper_rank)
    near, middle, far = movers(row, rules)
    value = _BASE + _MOVE * (count_bits(near) + count_bits(middle) + count_bits(far))
    value += _NEAR_MISS * count_bits(matches(row, rules[1] + 1, rules))
    value += _JUMP_THAT_SPARES_THE_SWEEPERS * count_bits(middle & ~(sweepers | sweepers << rules[1]))
    value += _LEFT_PILE_THAT_CAN_BE_COVERED * count_bits((near >> rules[0] | middle >> rules[1]) & 0b111)

    suits = ranks_by_suit(row.cards)
    value += _RANK_IN_PLAY * count_bits(suits[0] | suits[1] | suits[2] | suits[3])
    for suit in range(4):
        unswept = 0 if suits[suit] >> sweeper_rank & 1 else count_bits(suits[suit])
        from_the_end = row.size - 1 - lowest_bit(sweepers)
        value += _CARD_WITH_NO_SWEEPER_OF_ITS_SUIT * unswept
        value += _SWEEPER + _SWEEPER_PLACE_FROM_THE_END * from_the_end if sweepers else 0
        sweepers &= sweepers - 1
    return value


@inlined
def choose_sweepers(row: Row, choice: int) -> int:
    """The rank whose cards lie nearest the right end, or for a `choice` above 0, a runner-up."""
    passed_over = chosen = 0
    for _ in range(choice + 1):
        best = -1
        for rank in range(13):
            places, value = places_of_rank(row, rank), 0
            while places:
                from_the_end = row.size - 1 - lowest_bit(places)
                value += 100 - from_the_end - 5 * min(from_the_end, 8)
                places &= places - 1
            if value > best and not passed_over >> rank & 1:
                chosen, best = rank, value
        passed_over |= 1 << chosen
    return chosen
