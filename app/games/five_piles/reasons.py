"""Why a Five Piles move is good or bad. Each reason states only what the table and a count of cards show."""

from functools import reduce
from itertools import chain, takewhile

from app.engine.cards import FULL_DECK, Card, value_of
from app.engine.position import DEAL, Line, Move, Pile, before_dealing, move_ends, named_in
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


def for_ending(table: FivePiles, plan: Line) -> Reason:
    """`plan` is the best play that begins with the move."""
    move, left = plan[0], reduce(FivePiles.after, plan, table).score
    if move == DEAL:
        return Reason("turns_reserve", cards=())
    if is_king(move):
        return Reason("king", cards=(move,), line=(move,))
    code = "ending_saves" if left else "ending_wins"
    return Reason(code, cards=_cards_of(move), line=before_dealing(plan), left=table.score, score=left)


def against_ending(table: FivePiles, played: Line, better: Line) -> Reason:
    """Each line is the best play that begins with its move."""
    stuck, best = (reduce(FivePiles.after, line, table) for line in (played, better))
    if not best.score and (why := _buried(table, played[0], better)):
        return why
    cards = tuple(card for card in stuck.free_cards if card in table.table.face_up)
    return Reason(
        "missed_ending", cards=cards, line=before_dealing(better), best=best.score, score=stuck.score
    )


def for_move(table: FivePiles, move: Move) -> Reason:
    if move == DEAL:
        return _for_dealing(table)
    if is_king(move):
        return Reason("king", cards=(move,), line=(move,))
    cards = _cards_of(move)
    if len(cards) == 1:
        return Reason("fills_gap", cards=(_pile_of(table, cards[0])[-2],), line=(move,))
    if block := _block_cleared(table, move):
        return Reason("clears_block", cards=block, line=(move,))
    if opened := [pair for pair in _pairs(table.after(move)) if pair not in table.moves]:
        return Reason("uncovers_pair", cards=_cards_of(opened[0]), line=(move, opened[0]))
    return Reason("takes_pair", cards=cards + _uncovered_by(table, move), line=(move,))


def held_for(table: FivePiles, move: Move) -> tuple[Card, ...]:
    """The buried cards that need this pair: they cannot go without it, or taking it uncovers nothing."""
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
    """The covered partners of these cards in other piles, the nearest to the top first."""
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
    if buried := _buried_partners(table, cards):
        return Reason("holds_pair", cards=cards + buried[:1])
    if to_come := sum(_partners_to_come(table, card) for card in cards):
        return Reason("holds_for_stock", cards=cards, to_come=to_come)
    return Reason("no_short_reason_for", cards=())


def against_move(table: FivePiles, played: Line, better: Line) -> Reason | None:
    """Each line is the best play that begins with its move, up to the next row."""
    move, better = played[0], before_dealing(better)
    if move == DEAL:
        return _against_dealing(table, better)
    if len(cards := _cards_of(move)) < 2 or move in better:
        return None
    if not _choked(table) and (choked := _choked(table.after(move))):
        return Reason("choked_pile", cards=choked, line=(move,))
    if rival := next((each for each in better if set(_cards_of(each)) & set(cards)), None):
        return _against_a_partner(table, played, better, rival)
    if buried := _buried_partners(table, cards):
        return Reason("spent_pair", cards=cards + buried[:1], line=(move,))
    if to_come := sum(_partners_to_come(table, card) for card in cards):
        return Reason("spent_early", cards=cards, line=(move,), to_come=to_come)
    return None


def _against_dealing(table: FivePiles, better: Line) -> Reason | None:
    if not better:
        return None
    pair = next((move for move in better if len(_cards_of(move)) == 2), None)
    if pair is None:
        return Reason("dealt_over_king", cards=better[:1], line=better) if is_king(better[0]) else None
    if pair not in table.moves:
        return Reason("dealt_too_soon", cards=_cards_of(pair), line=_leading_to(table, better, pair))
    if block := _block_cleared(table, pair):
        return Reason("left_block", cards=block, line=(pair,))
    return Reason("dealt_over_pair", cards=_cards_of(pair), line=_leading_to(table, better, pair))


def _against_a_partner(table: FivePiles, played: Line, better: Line, rival: Move) -> Reason:
    """`rival` is the pair of the better line that needs a card of the move played."""
    taken, line = _cards_of(played[0]), _leading_to(table, better, rival)
    block = _block_cleared(table, rival)
    if block and block[0] not in named_in(played):
        return Reason("left_block", cards=block, line=line)
    card, partner = sorted(_cards_of(rival), key=lambda card: card not in taken)
    missed = [each for move in better for each in _cards_of(move) if each not in named_in(played)]
    if len(better) > len(before_dealing(played)) and (dug := [each for each in missed if each != partner]):
        return Reason("dug_less", cards=(card, partner, *dug), line=better)
    if rival in table.moves and (longer := _longer_choice(table, rival, played[0])):
        return Reason("shorter_pile", cards=longer, line=(rival,))
    beneath = tuple(takewhile(lambda each: each != partner, _pile_of(table, partner)))[-1:]
    return Reason("wrong_partner", cards=(card, partner, *beneath), line=line)


def against_proved(before: FivePiles, played: Move, better: Line) -> Reason | None:
    """Why a move is worse than a line, given a proof that it is."""
    if why := _buried(before, played, better):
        return why
    if played == DEAL:
        return _against_dealing(before, before_dealing(better))
    taken = set(_cards_of(played))
    for pair in map(_cards_of, before_dealing(better)):
        if len(taken) == len(pair) == 2 and len(taken & set(pair)) == 1:
            cards = tuple(sorted(pair, key=lambda card: card not in taken))
            return Reason("wrong_partner", cards=cards, line=before_dealing(better))
    return None


def _buried(before: FivePiles, played: Move, better: Line) -> Reason | None:
    """Names a card that lies under all its partners. With gaps, those could still move aside."""
    if before.rules.fill_gaps or played == DEAL:
        return None
    after = before.after(played)
    left = list(chain(*after.piles, after.stock, after.reserve))
    for pile in after.piles:
        for place, card in enumerate(pile):
            partners = [other for other in left if are_partners(card, other)]
            if partners and set(partners) <= set(pile[place:]) and card in named_in(better):
                return Reason("buried", cards=(card, *partners), line=(played,))
    return None


def _leading_to(table: FivePiles, line: Line, move: Move) -> Line:
    """The move, after those of the line that dig out its cards."""
    needed = [move]
    for earlier in reversed(line[: line.index(move)]):
        piles = {_pile_of(table, card) for each in needed for card in _cards_of(each)}
        if table.rules.fill_gaps or any(_pile_of(table, card) in piles for card in _cards_of(earlier)):
            needed.insert(0, earlier)
    return tuple(needed)


def _uncovered_by(table: FivePiles, move: Move) -> tuple[Card, ...]:
    return tuple(card for card in table.after(move).free_cards if card not in table.free_cards)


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


def _longer_choice(table: FivePiles, pair: Move, other: Move) -> tuple[Card, ...]:
    """The two cards in which the pairs differ, if they share one and `pair` takes from the longer pile."""
    ours, theirs = set(_cards_of(pair)), set(_cards_of(other))
    if len(ours & theirs) != 1:
        return ()
    (card,), (rival,) = ours - theirs, theirs - ours
    return (card, rival) if len(_pile_of(table, card)) > len(_pile_of(table, rival)) else ()


def _choked(table: FivePiles) -> tuple[Card, ...]:
    """Cards of two partner values in one pile, if too few are left elsewhere to pair with them all."""
    left = [value_of(card) for card in chain(*table.piles, table.stock, table.reserve)]
    for pile in table.piles:
        for low in range(1, TOTAL // 2 + 1):
            cards = tuple(card for card in pile if value_of(card) in (low, TOTAL - low))
            if len(cards) > left.count(low):
                return cards
    return ()
