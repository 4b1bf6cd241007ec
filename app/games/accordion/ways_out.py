"""Short lines that clear a card: it is covered, or it leaps past a sweeper.

These work on the top cards alone, since a review tries thousands of rows.
"""

from collections.abc import Iterable, Iterator

from app.engine.cards import Card, Deck, rank_of
from app.engine.position import Line, Move, move_ends
from app.games.accordion.sweep import Sweep


def quickest(row: Sweep, card: Card, most: int) -> Line | None:
    """The shortest line of safe moves that clears the card within `most` moves, if there is one."""
    lines = (_search(row, row.tops, card, length) for length in range(1, most + 1))
    return next(filter(None, lines), None)


def gist(row: Sweep, line: Line, card: Card) -> Line | None:
    """The first move of a long line, and only those of the others that it takes to clear the card."""
    rows = [row.tops]
    for made, move in enumerate(line, 1):
        if row.covers_a_sweeper(move):
            return None
        if _clears(row, rows[-1], move, card):
            needed = line[:made]
            for at in reversed(range(1, made - 1)):
                if _leads_out(row, rows[at], needed[at + 1 :], card):
                    needed = needed[:at] + needed[at + 1 :]
            return needed
        rows.append(_after(row, rows[-1], move) or ())
    return None


def is_way_out(row: Sweep, line: Iterable[Move], card: Card) -> bool:
    """Whether the line is legal as far as a move that clears the card."""
    return _leads_out(row, row.tops, line, card)


def _leads_out(row: Sweep, tops: Deck, line: Iterable[Move], card: Card) -> bool:
    for move in line:
        if (following := _after(row, tops, move)) is None:
            return False
        if _clears(row, tops, move, card):
            return True
        tops = following
    return False


def _clears(row: Sweep, tops: Deck, move: Move, card: Card) -> bool:
    source, target = move_ends(move)
    if source != card:
        return target == card
    return any(each in row.sweepers for each in tops[tops.index(target) : tops.index(source)])


def _after(row: Sweep, tops: Deck, move: Move) -> Deck | None:
    """None if the move, of two cards that match, is not legal."""
    card, covered = move_ends(move)
    if card not in tops or covered not in tops:
        return None
    source, target = tops.index(card), tops.index(covered)
    if source - target not in row.position.rules.reaches:
        return None
    return (*tops[:target], card, *tops[target + 1 : source], *tops[source + 1 :])


def _search(row: Sweep, tops: Deck, card: Card, length: int) -> Line | None:
    for move in _safe_moves_near(row, tops, card, length):
        if _clears(row, tops, move, card):
            return (move,)
        if length > 1 and (rest := _search(row, _after(row, tops, move) or (), card, length - 1)):
            return (move, *rest)
    return None


def _safe_moves_near(row: Sweep, tops: Deck, card: Card, length: int) -> Iterator[Move]:
    """The safe moves near enough to the card to affect it within `length` moves."""
    rules, place = row.position.rules, tops.index(card)
    span = length * (max(rules.reaches) + 1)
    for source in range(max(1, place - span), min(len(tops), place + span)):
        matching = rules.moves_by_card[tops[source]]
        for reach in (1,) if rank_of(tops[source]) == row.sweeper else rules.reaches:
            if (
                reach <= source
                and (target := tops[source - reach]) in matching
                and target not in row.sweepers
            ):
                yield matching[target]
