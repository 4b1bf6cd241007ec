"""Why a move of Accordion was wrong, once that is proved. The cards must bear each reason out."""

from app.engine.cards import SUITS, Card, suit_of
from app.engine.position import DEAL, Move, move_ends, named_in
from app.engine.reason import Reason
from app.games.accordion.rules import Accordion

_MOST_ROWS_TO_TRY = 400


def why_worse(before: Accordion, move: Move, better: tuple[Move, ...]) -> Reason | None:
    after, covered = before.after(move), move_ends(move)[1]
    best = before.score - len(better) + better.count(DEAL)
    return (
        _broken_link(before, covered, after, best)
        or _stranded_end(after, better)
        or _covered_a_collector(covered, better)
    )


def _linked_groups(position: Accordion) -> list[set[Card]]:
    """The sets of cards that chains of matches join, the smallest first."""
    groups: list[set[Card]] = []
    for card in position.tops + position.stock:
        matching = position.rules.moves_by_card[card].keys()
        joined = {card}.union(*(group for group in groups if matching & group))
        groups = [group for group in groups if not group & joined] + [joined]
    return sorted(groups, key=len)


def _broken_link(before: Accordion, covered: Card, after: Accordion, best: int) -> Reason | None:
    groups = _linked_groups(after)
    if len(groups) <= best:
        return None
    were_linked = next(group for group in _linked_groups(before) if covered in group)
    parts = [group for group in groups if group <= were_linked]
    if len(parts[0]) == 1:
        return Reason("left_unmatched", covered=covered, card=min(parts[0]))
    cut_off, rest = ([suit for suit in SUITS if suit in map(suit_of, part)] for part in parts[:2])
    return Reason("broke_link", covered=covered, cut_off=cut_off, rest=rest)


def _stranded_end(after: Accordion, better: tuple[Move, ...]) -> Reason | None:
    if after.stock:
        return None
    first, last = after.tops[0], after.tops[-1]
    if first in named_in(better) and _never_moves(after, first):
        return Reason("first_pile_stranded", card=first)
    if last in named_in(better) and _never_moves(after, last):
        return Reason("last_pile_stranded", card=last)
    return None


def _covered_a_collector(covered: Card, better: tuple[Move, ...]) -> Reason | None:
    swept = sum(move_ends(move)[0] == covered for move in better)
    if swept < 2:
        return None
    return Reason("covered_a_collector", covered=covered, swept=swept)


def _never_moves(start: Accordion, card: Card) -> bool:
    """Whether a short search shows that no line moves this card or covers it."""
    seen, waiting = {start.tops}, [start]
    while waiting and len(seen) < _MOST_ROWS_TO_TRY:
        position = waiting.pop()
        for move in position.moves:
            if card in move_ends(move):
                return False
            if (following := position.after(move)).tops not in seen:
                seen.add(following.tops)
                waiting.append(following)
    return not waiting
