"""Accordion's rules for the kernels, on bit planes.

A card is four bits of rank and two of suit. A plane holds one of those bits for every top card, the
leftmost lowest. Shifting a plane by a reach lines each card up with its target: all moves show at once.
"""

from typing import NamedTuple, TypeAlias

from app.engine.kernels.compiler import WORDS, Words, below, inlined, kernel, lowest_bit, mixed
from app.engine.kernels.floors import STOCK_SHIFT

# Three reaches (0 for one that is not used), then the wild rank (-1 for none).
Rules: TypeAlias = tuple[int, int, int, int]
RULES = "UniTuple(int64, 4)"
REACHES = 3
WILD = 3

ROW_WORDS = 9
MOVE_BITS = 12
_RANK_SET = 2**13 - 1


class Row(NamedTuple):
    rank_0: int
    rank_1: int
    rank_2: int
    rank_3: int
    suit_0: int
    suit_1: int
    cards: int  # The set of top cards: 13 bits for each suit.
    size: int  # Piles and undealt cards together, which is the score.
    stock: int  # How many cards at the right end are undealt.


@inlined
def load(words: Words, at: int) -> Row:
    w = words[at : at + ROW_WORDS]
    return Row(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8])


@inlined
def store(words: Words, at: int, row: Row) -> None:
    w = words[at : at + ROW_WORDS]
    w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8] = row


@kernel(f"void({WORDS}, int64, {WORDS})")
def lay_out(cards: Words, stock: int, words: Words) -> None:
    """Stores the row of these cards, each 13 times its suit plus its rank, in words that are zero."""
    for place in range(len(cards)):
        suit, rank = divmod(cards[place], 13)
        for plane in range(6):
            words[plane] |= ((suit << 4 | rank) >> plane & 1) << place
        words[6] |= 1 << cards[place]
    words[7], words[8] = len(cards), stock


@inlined
def _rank_at(row: Row, place: int) -> int:
    low = (row.rank_0 >> place & 1) | (row.rank_1 >> place & 1) << 1
    return low | (row.rank_2 >> place & 1) << 2 | (row.rank_3 >> place & 1) << 3


@inlined
def _suit_at(row: Row, place: int) -> int:
    return (row.suit_0 >> place & 1) | (row.suit_1 >> place & 1) << 1


@inlined
def places_of_rank(row: Row, rank: int) -> int:
    differ = (row.rank_0 ^ -(rank & 1)) | (row.rank_1 ^ -(rank >> 1 & 1))
    differ |= (row.rank_2 ^ -(rank >> 2 & 1)) | (row.rank_3 ^ -(rank >> 3 & 1))
    return ~differ & below(row.size)


@inlined
def matches(row: Row, distance: int, rules: Rules) -> int:
    """The places of the face-up cards that match the card this far to their left."""
    suits_differ = (row.suit_0 ^ row.suit_0 << distance) | (row.suit_1 ^ row.suit_1 << distance)
    ranks_differ = (row.rank_0 ^ row.rank_0 << distance) | (row.rank_1 ^ row.rank_1 << distance)
    ranks_differ |= (row.rank_2 ^ row.rank_2 << distance) | (row.rank_3 ^ row.rank_3 << distance)
    places = ~(suits_differ & ranks_differ)
    if rules[WILD] >= 0:
        wild = places_of_rank(row, rules[WILD])
        places |= wild | wild << distance
    return places & below(row.size - row.stock) & ~below(distance)


@inlined
def movers(row: Row, rules: Rules) -> tuple[int, int, int]:
    """For each reach, the places of the piles that can move that far."""
    return (
        matches(row, rules[0], rules),
        matches(row, rules[1], rules) if rules[1] else 0,
        matches(row, rules[2], rules) if rules[2] else 0,
    )


@inlined
def _moved(plane: int, source: int, target: int) -> int:
    plane ^= ((plane >> source ^ plane >> target) & 1) << target
    return plane & below(source) | plane >> 1 & ~below(source)


@inlined
def after(row: Row, source: int, reach: int) -> Row:
    target = source - reach
    return Row(
        _moved(row.rank_0, source, target),
        _moved(row.rank_1, source, target),
        _moved(row.rank_2, source, target),
        _moved(row.rank_3, source, target),
        _moved(row.suit_0, source, target),
        _moved(row.suit_1, source, target),
        row.cards ^ 1 << 13 * _suit_at(row, target) + _rank_at(row, target),
        row.size - 1,
        row.stock,
    )


@inlined
def dealt(row: Row, rules: Rules) -> Row:
    """Deals until a pile can move. The player has no say in that, so searches do not count it as a move."""
    while row.stock and movers(row, rules) == (0, 0, 0):
        row = Row(row[0], row[1], row[2], row[3], row[4], row[5], row.cards, row.size, row.stock - 1)
    return row


@inlined
def ranks_by_suit(cards: int) -> tuple[int, int, int, int]:
    return cards & _RANK_SET, cards >> 13 & _RANK_SET, cards >> 26 & _RANK_SET, cards >> 39


@inlined
def groups(cards: int, rules: Rules) -> int:
    """How many sets of cards have no suit or rank in common. Each must end as a pile of its own."""
    a, b, c, d = ranks_by_suit(cards)
    if rules[WILD] >= 0 and (a | b | c | d) >> rules[WILD] & 1:
        return 1
    # Each suit in turn joins the later suits that it shares a rank with, or is a group by itself.
    count = int((a != 0) & (a & (b | c | d) == 0))
    b, c, d = b | (a if a & b else 0), c | (a if a & c else 0), d | (a if a & d else 0)
    count += (b != 0) & (b & (c | d) == 0)
    c, d = c | (b if b & c else 0), d | (b if b & d else 0)
    return count + ((c != 0) & (c & d == 0)) + (d != 0)


@inlined
def card_key(row: Row) -> int:
    return row.cards | row.stock << STOCK_SHIFT


@inlined
def order_key(row: Row) -> int:
    """A 64-bit fingerprint of the order of the cards."""
    ranks = mixed(mixed(mixed(row.rank_0) ^ row.rank_1) ^ row.rank_2)
    return mixed(ranks ^ row.rank_3) ^ mixed(mixed(~row.suit_0) ^ row.suit_1) * 3


@inlined
def packed_move(source: int, reach: int) -> int:
    return source << 6 | reach


@inlined
def unpacked_move(move: int) -> tuple[int, int]:
    return move >> 6, move & 63


@inlined
def list_moves(row: Row, rules: Rules, moves: Words) -> int:
    """Writes the legal moves, packed, and returns how many."""
    legal, count = movers(row, rules), 0
    for kind in range(REACHES):
        sources = legal[kind]
        while sources:
            moves[count] = packed_move(lowest_bit(sources), rules[kind])
            sources &= sources - 1
            count += 1
    return count
