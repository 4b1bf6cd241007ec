"""Why a move of Five Piles was wrong, once that is proved. The cards must bear each reason out."""

from app.engine.cards import FULL_DECK, Card, value_of
from app.engine.position import DEAL, Move, move_ends, named_in
from app.engine.reason import Reason
from app.games.five_piles.rules import TOTAL, FivePiles, are_partners


def why_worse(before: FivePiles, move: Move, better: tuple[Move, ...]) -> Reason | None:
    for card, partners in _blocked_cards(before.after(move)).items():
        if card in named_in(better):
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
