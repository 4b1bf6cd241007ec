"""Why a Five Piles move is good or bad. Each reason states only what the table and a count of cards show."""

from itertools import chain

from app.engine.cards import FULL_DECK, Card, value_of
from app.engine.position import DEAL, Move, Pile, move_ends
from app.engine.reason import Reason
from app.games.five_piles.rules import TOTAL, FivePiles, are_partners


def is_king(move: Move) -> bool:
    return move in FULL_DECK


def urgency(table: FivePiles, move: Move) -> tuple[int, ...]:
    """Orders moves that lead to the same table: a king, the reserve, a block, then the longest piles."""
    cards = _cards_of(move)
    turns_reserve = move == DEAL and len(table.stock) < len(table.piles)
    depth = sum(len(_pile_of(table, card)) for card in cards)
    return is_king(move), turns_reserve, bool(_block_cleared(table, move)), depth


def for_ending(table: FivePiles, move: Move, fewest_cards: int) -> Reason:
    if move == DEAL:
        return Reason("turns_reserve", cards=())
    if is_king(move):
        return Reason("king", cards=(move,))
    code = "ending_saves" if fewest_cards else "ending_wins"
    return Reason(code, cards=_cards_of(move), left=table.score, score=fewest_cards)


def against_ending(table: FivePiles, played: Move, fewest_cards: int) -> Reason:
    return Reason("missed_ending", cards=_cards_of(played), left=table.score, score=fewest_cards)


def for_move(table: FivePiles, move: Move) -> Reason:
    if move == DEAL:
        return _for_dealing(table)
    if is_king(move):
        return Reason("king", cards=(move,))
    cards = _cards_of(move)
    if len(cards) == 1:
        return Reason("fills_gap", cards=(_pile_of(table, cards[0])[-2],))
    if block := _block_cleared(table, move):
        return Reason("clears_block", cards=block)
    for other in _pairs(table):
        if longer := _longer_choice(table, move, other):
            return Reason("longer_pile", cards=longer)
    if opened := [pair for pair in _pairs(table.after(move)) if pair not in table.moves]:
        return Reason("uncovers_pair", cards=_cards_of(opened[0]))
    for card in cards:
        if not _partners_to_come(table, card):
            return Reason("last_partners", cards=(card,))
    return Reason("takes_pair", cards=cards)


def held_for(table: FivePiles, move: Move) -> tuple[Card, ...]:
    """The buried cards for which the course holds this pair back: it lies alone, or is their last hope."""
    cards = _cards_of(move)
    if len(cards) < 2:
        return ()
    if choked := _choked(table.after(move)):
        return choked if value_of(choked[0]) in map(value_of, cards) else ()
    return (
        _buried_partners(table, cards)[:1] if all(len(_pile_of(table, card)) == 1 for card in cards) else ()
    )


def for_holding(table: FivePiles) -> Reason | None:
    for pair in _pairs(table):
        if buried := held_for(table, pair):
            return Reason(
                "holds_for_block" if buried[1:] else "holds_lone_cards", cards=_cards_of(pair) + buried
            )
    return None


def _buried_partners(table: FivePiles, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    """Those in other piles, the nearest to the top first."""
    others = [pile for pile in table.piles if not set(pile) & set(cards)]
    buried = sorted((len(pile) - place, card) for pile in others for place, card in enumerate(pile[:-1]))
    return tuple(card for _, card in buried if value_of(card) in map(value_of, cards))


def _for_dealing(table: FivePiles) -> Reason:
    pairs = _pairs(table)
    if not pairs:
        return Reason("nothing_to_pair", cards=())
    if why := for_holding(table):
        return why
    cards = _cards_of(pairs[0])
    return Reason("holds_pair", cards=cards, to_come=sum(_partners_to_come(table, card) for card in cards))


def against_move(table: FivePiles, played: Move, plan: tuple[Move, ...]) -> Reason:
    """`plan` is the best play up to the next row."""
    if played == DEAL:
        pairs = [move for move in plan if len(_cards_of(move)) == 2]
        if block := _block_cleared(table, pairs[0]):
            return Reason("left_block", cards=block)
        return Reason("dealt_over_pair", cards=_cards_of(pairs[0]))
    if not _choked(table) and (choked := _choked(table.after(played))):
        return Reason("choked_pile", cards=choked)
    cards = _cards_of(played)
    rivals = [move for move in plan if move != played and set(_cards_of(move)) & set(cards)]
    if not rivals:
        return Reason(
            "spent_pair", cards=cards, to_come=sum(_partners_to_come(table, card) for card in cards)
        )
    block = _block_cleared(table, rivals[0])
    if block and block[0] not in cards:
        return Reason("left_block", cards=block)
    if rivals[0] in table.moves and (longer := _longer_choice(table, rivals[0], played)):
        return Reason("shorter_pile", cards=longer)
    card, partner = sorted(_cards_of(rivals[0]), key=lambda card: card not in cards)
    return Reason("wrong_partner", cards=(card, partner))


def _cards_of(move: Move) -> tuple[Card, ...]:
    return tuple(end for end in move_ends(move) if end in FULL_DECK)


def _pairs(table: FivePiles) -> list[Move]:
    return [move for move in table.moves if len(_cards_of(move)) == 2]


def _pile_of(table: FivePiles, card: Card) -> Pile:
    return next((pile for pile in table.piles if card in pile), ())


def _partners_to_come(table: FivePiles, card: Card) -> int:
    return sum(are_partners(card, other) for other in table.stock)


def _block_under(table: FivePiles, card: Card) -> tuple[Card, ...]:
    """The card and the nearest partner beneath it, which it can never pair with."""
    pile = _pile_of(table, card)
    beneath = pile[: pile.index(card)] if pile else ()
    return next(((card, lower) for lower in reversed(beneath) if are_partners(card, lower)), ())


def _block_cleared(table: FivePiles, move: Move) -> tuple[Card, ...]:
    return next(filter(None, (_block_under(table, card) for card in _cards_of(move))), ())


def _block_waiting_for(table: FivePiles, pair: Move) -> tuple[Card, ...]:
    """A block in another pile, of the same two values as this pair."""
    cards = _cards_of(pair)
    others = chain(*(pile for pile in table.piles if not set(pile) & set(cards)))
    alike = (other for other in others if value_of(other) in map(value_of, cards))
    return next(filter(None, (_block_under(table, other) for other in alike)), ())


def _longer_choice(table: FivePiles, pair: Move, other: Move) -> tuple[Card, ...]:
    """If two pairs differ in one card, and the first takes it from the longer pile: the two such cards."""
    ours, theirs = set(_cards_of(pair)), set(_cards_of(other))
    if len(ours & theirs) != 1:
        return ()
    (card,), (rival,) = ours - theirs, theirs - ours
    return (card, rival) if len(_pile_of(table, card)) > len(_pile_of(table, rival)) else ()


def _choked(table: FivePiles) -> tuple[Card, ...]:
    """Partners in one pile that the rest of their values are too few to pair off."""
    left = [value_of(card) for card in chain(*table.piles, table.stock, table.reserve)]
    for pile in table.piles:
        for low in range(1, TOTAL // 2 + 1):
            cards = tuple(card for card in pile if value_of(card) in (low, TOTAL - low))
            if len(cards) > left.count(low):
                return cards
    return ()
