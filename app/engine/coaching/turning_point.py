"""Plain reasons why a move was a mistake. Each is given only when the cards bear it out."""

from pkgutil import resolve_name
from typing import TypeAlias

from app.engine.cards import FULL_DECK, SUITS, Card, suit_of, value_of
from app.engine.position import DEAL, Move, Position, move_ends
from app.engine.reason import Reason
from app.games.accordion.rules import Accordion
from app.games.five_piles.rules import TOTAL, FivePiles, are_partners

Line: TypeAlias = tuple[Move, ...]

_MOST_ROWS_TO_TRY = 400


def reason_for(before: Position, move: Move, better: Line) -> Reason | None:
    """Why `move` is worse than the line `better`, given a proof that it is."""
    after = before.after(move)
    if not after.moves:
        return Reason("no_move_left")
    explain = before.family.reasons
    return resolve_name(explain)(before, move, after, better) if explain else None


def _named_in(line: Line) -> set[str]:
    return {end for move in line for end in move_ends(move)}


def accordion_reason(before: Accordion, move: Move, after: Accordion, better: Line) -> Reason | None:
    covered = move_ends(move)[1]
    best = before.score - len(better) + better.count(DEAL)
    return (
        _broken_link(before, covered, after, best)
        or _stranded_end(after, better)
        or _sweeper(covered, better)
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


def _stranded_end(after: Accordion, better: Line) -> Reason | None:
    if after.stock:
        return None
    first, last = after.tops[0], after.tops[-1]
    if first in _named_in(better) and _never_moves(after, first):
        return Reason("first_pile_stranded", card=first)
    if last in _named_in(better) and _never_moves(after, last):
        return Reason("last_pile_stranded", card=last)
    return None


def _sweeper(covered: Card, better: Line) -> Reason | None:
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


def five_piles_reason(before: FivePiles, move: Move, after: FivePiles, better: Line) -> Reason | None:
    for card, partners in _blocked_cards(after).items():
        if card in _named_in(better):
            return Reason("buried", card=card, partners=partners)
    if move == DEAL:
        return Reason("dealt_too_soon", cards=[end for end in move_ends(better[0]) if end in FULL_DECK])
    taken = move_ends(move)
    for later in better:
        pair = move_ends(later)
        if taken[1] in FULL_DECK and pair[1] in FULL_DECK and len(shared := set(taken) & set(pair)) == 1:
            return Reason("other_partner", card=min(shared), partner=min(set(pair) - shared))
    return None


def _blocked_cards(position: FivePiles) -> dict[Card, list[Card]]:
    """Cards with every partner on top of them. Where a top card may move aside, that is no block."""
    if position.rules.fill_gaps:
        return {}
    left = [card for pile in (*position.piles, position.stock, position.reserve) for card in pile]
    blocked = {}
    for pile in position.piles:
        for place, card in enumerate(pile):
            partners = [other for other in left if are_partners(card, other)]
            if value_of(card) != TOTAL and set(partners) <= set(pile[place:]):
                blocked[card] = partners
    return blocked
