"""Why an Accordion move is good or bad. Each reason states only what the row shows."""

from itertools import chain

from app.engine.cards import Card, rank_of
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.games.accordion.habits import Row, weights


def for_ending(row: Row, move: Move, fewest_piles: int) -> Reason:
    code = "ending_wins" if fewest_piles == 1 else "ending_saves"
    return Reason(code, cards=move_ends(move), left=len(row.tops), score=fewest_piles)


def against_ending(row: Row, played: Move, fewest_piles: int) -> Reason:
    return Reason("missed_ending", cards=move_ends(played), left=len(row.tops), score=fewest_piles)


def for_move(row: Row, move: Move) -> Reason:
    card, target = move_ends(move)
    if not row.sweepers:
        rank = row.position.table.suggested_sweeper
        cards = tuple(top for top in row.tops if rank_of(top) == rank)
        return Reason("no_sweeper_left", cards=cards, gone=row.sweeper, rank=rank)
    if target in row.sweepers:
        return Reason("gives_up_sweeper", cards=(target,))
    if card in row.sweepers:
        return _for_a_sweeper(row, move)
    for other, sweeper in map(move_ends, row.position.moves):
        if other == card and sweeper in row.sweepers:
            return Reason("spares_sweeper", cards=(sweeper,))
    if ahead := _sweepers_left_of(row, card):
        return Reason("clears_behind", cards=ahead)
    return _for_the_front(row, move) or _for_tidying(row, move)


def _for_a_sweeper(row: Row, move: Move) -> Reason:
    card, target = move_ends(move)
    if _reach(row, move) == 1:
        return Reason("sweeper_slides", cards=(card,))
    if sum(move_ends(other)[1] not in row.sweepers for other in row.position.moves) == 1:
        return Reason("sweeper_must_leap", cards=(card,))
    return Reason("sweeper_leaps", cards=(card,), target=target)


def _for_the_front(row: Row, move: Move) -> Reason | None:
    after, first = row.after(move), row.tops[0]
    if move_ends(move)[1] == first:
        return Reason("covers_first", cards=(first,))
    if first in after.coverable and first not in row.coverable:
        return Reason("opens_first", cards=(first,))
    opened = [leap for leap in after.leaps if leap not in row.leaps]
    return Reason("opens_leap", cards=opened[0], leaps=len(after.leaps)) if opened else None


def _for_tidying(row: Row, move: Move) -> Reason:
    if leaps := row.after(move).leaps:
        return Reason("keeps_leaps", cards=_cards_of(leaps), leaps=len(leaps))
    return Reason("leaves_sweepers", cards=row.sweepers)


def against_move(row: Row, played: Move, better: Move) -> Reason | None:
    """The habit that weighs most between the two moves, if one shows at once."""
    worse, best = row.after(played), row.after(better)
    card, target = move_ends(played)
    if not worse.position.moves:
        return Reason("dead_end", cards=(card,))
    if len(worse.sweepers) < len(best.sweepers):
        return Reason("covered_sweeper", cards=(target,))
    weight, found = weights(), []
    if (lost := worse.places_behind - best.places_behind) > 0 and (why := _ground_lost(row, played, better)):
        found.append((-weight.places_behind * lost, why))
    if (lost := len(best.coverable) - len(worse.coverable)) > 0:
        shut = tuple(top for top in best.coverable if top not in worse.coverable and top in worse.tops)
        if shut and not any(move_ends(move)[1] == shut[0] for move in worse.position.moves):
            found.append((weight.coverable * lost, Reason("shut_front", cards=shut[:1])))
    if (lost := len(best.leaps) - len(worse.leaps)) > 0:
        closed = _cards_of([leap for leap in best.leaps if leap not in worse.leaps])
        why = Reason("closed_leaps", cards=closed, left=len(worse.leaps), kept=len(best.leaps))
        found.append((weight.leaps * lost, why))
    if found:
        return max(found, key=lambda weighed: weighed[0])[1]
    left, kept = _safe_moves(worse), _safe_moves(best)
    if len(left) < len(kept):
        closed = _cards_of([pair for pair in kept if pair not in left])
        return Reason("fewer_moves", cards=closed, left=len(left), kept=len(kept))
    return None


def against_what_follows(played: Move, left: int, kept: int) -> Reason:
    """For a move that breaks no habit at once. The habits end with `left` piles after it, or else `kept`."""
    if kept < left:
        return Reason("runs_dry", cards=move_ends(played), left=left, kept=kept)
    return Reason("narrows", cards=move_ends(played))


def _ground_lost(row: Row, played: Move, better: Move) -> Reason | None:
    card, cleared = move_ends(played)[0], move_ends(better)[0]
    if card in row.sweepers and _reach(row, played) > 1:
        return Reason("sweeper_leapt", cards=(card,))
    ahead = _sweepers_left_of(row, cleared)
    if ahead and cleared not in row.sweepers:
        return Reason("left_behind", cards=ahead, card=cleared)
    return None


def _reach(row: Row, move: Move) -> int:
    source, target = map(row.tops.index, move_ends(move))
    return source - target


def _sweepers_left_of(row: Row, card: Card) -> tuple[Card, ...]:
    return tuple(top for top in row.tops[: row.tops.index(card)] if top in row.sweepers)


def _safe_moves(row: Row) -> list[tuple[Card, Card]]:
    """Those that neither cover a sweeper nor make one leap."""
    return row.leaps + row.slides + row.sweeps


def _cards_of(pairs: list[tuple[Card, Card]]) -> tuple[Card, ...]:
    return tuple(dict.fromkeys(chain(*pairs)))
