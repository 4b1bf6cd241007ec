"""Why an Accordion move is good or bad.

The playouts show which card a move helps to clear, or leaves over. The rules then check each reason.
"""

import math
from collections import Counter
from collections.abc import Callable
from functools import lru_cache, reduce
from statistics import fmean

from app.engine.cards import SUITS, Card, Deck, rank_of, suit_of
from app.engine.position import DEAL, Line, Move, before_dealing, move_ends, named_in
from app.engine.reason import Reason
from app.engine.solving.solver import solve
from app.games.accordion import ways_out
from app.games.accordion.crowd import best_games, shares_left
from app.games.accordion.habits import ENDING
from app.games.accordion.rules import Accordion
from app.games.accordion.sweep import Sweep

QUICK = 3  # Moves that a player can be asked to foresee.
_LONGEST_LINE = 8
_HORIZON = 20  # Moves of a playout that are searched for such a line.
_SHORT_ROW = 12  # With so few piles, a whole winning line is short enough to show.
_CLEARLY_MORE_OFTEN = 0.1
_SUSPECTS = 3
_MOST_ROWS_TO_TRY = 200


IsGood = Callable[[Move], bool]


def for_ending(row: Sweep, move: Move) -> Reason:
    line, left = _worked_out(row.position, move)
    if len(left) == 1:
        return Reason("ending_wins", cards=move_ends(move), line=line, left=len(row.tops))
    return Reason("ending_saves", cards=left, line=line)


def for_move(row: Sweep, move: Move, is_good: IsGood) -> Reason:
    card, target = move_ends(move)
    if not row.sweepers:
        rank = row.position.table.suggested_sweeper
        cards = tuple(top for top in row.tops if rank_of(top) == rank)
        return Reason("no_sweeper_left", cards=cards, gone=row.sweeper, rank=rank)
    if len(row.tops) <= _SHORT_ROW and move not in row.safe_moves:
        line, left = _worked_out(row.position, move)
        if len(left) == 1:
            return Reason("ending_wins", cards=(card, target), line=line, left=len(row.tops))
    if row.covers_a_sweeper(move):
        return Reason("gives_up_sweeper", cards=(target,), is_forced=not row.safe_moves)
    return _for_a_way_out(row, move) or _for_clearing(row, move) or _for_tidying(row, move, is_good)


@lru_cache(maxsize=8)
def _usually_left(row: Sweep) -> dict[Card, float]:
    """How often each card is left at the end, on average over the safe moves."""
    shares = [shares_left(row.after(move)) for move in row.safe_moves or row.position.moves]
    return {card: fmean(each.get(card, 0) for each in shares) for card in row.tops}


def _for_a_way_out(row: Sweep, move: Move) -> Reason | None:
    """The move clears, or opens the way to clear, a card that most moves tend to leave over."""
    for card in _suspects(row, _usually_left(row), shares_left(row.after(move))):
        if ways_out.is_way_out(row, (move,), card):
            return Reason("clears_in_time", cards=(card,), line=(move,))
        rest = ways_out.quickest(row.after(move), card, QUICK)
        if rest and not ways_out.is_way_out(row, rest, card):
            return _opening_the_way(card, (move, *rest))
    return None


@lru_cache(maxsize=64)  # Every poor move is compared with the same few better ones.
def _shortest_gist(row: Sweep, move: Move, card: Card) -> Line | None:
    lines = (ways_out.gist(row, (move, *game[:_HORIZON]), card) for game in best_games(row.after(move)))
    return min((line for line in lines if line and len(line) <= _LONGEST_LINE), key=len, default=None)


def _opening_the_way(card: Card, line: Line) -> Reason:
    is_moved = move_ends(line[-1])[0] == card
    return Reason("builds_bridge" if is_moved else "opens_the_way", cards=(card,), line=line)


def _for_clearing(row: Sweep, move: Move) -> Reason | None:
    """The move clears a stranded card, or lets the next move clear one."""
    (card, target), after = move_ends(move), row.after(move)
    jumped = tuple(each for each in row.passed_by(move) if each in row.sweepers)
    if jumped and card in row.stranded:
        return Reason("leaps_clear", cards=(card, *jumped), line=(move,))
    if card in row.sweepers and target in row.stranded and not row.passed_by(move):
        return Reason("collects_stranded", cards=(target, card), line=(move,))
    for following in after.safe_moves:
        for stranded in move_ends(following):
            is_new = following not in row.position.moves and stranded in after.stranded and stranded != card
            if is_new and ways_out.is_way_out(after, (following,), stranded):
                return _opening_the_way(stranded, (move, following))
    return None


def _for_tidying(row: Sweep, move: Move, is_good: IsGood) -> Reason:
    if move_ends(move)[1] == row.tops[0]:
        return Reason("covers_first", cards=row.tops[:1], line=(move,))
    following = row.after(move).safe_moves
    if opened := [each for each in following if each not in row.position.moves]:
        return Reason("opens_move", cards=move_ends(opened[0]), line=(move, opened[0]))
    if kept := next(filter(is_good, following), None):
        return Reason("keeps_move", cards=move_ends(kept), line=(move, kept))
    return Reason("no_short_reason_for", cards=())


def against_move(row: Sweep, played: Move, better: Move, is_good: IsGood) -> Reason | None:
    """What is wrong with a move beside a clearly better one, if the cards show it."""
    if not row.after(played).position.moves:
        return Reason("dead_end", cards=move_ends(played), line=(played,))
    ending = _against_an_ending(row, played, better) if len(row.tops) <= _SHORT_ROW else None
    if len(row.tops) <= ENDING:
        return ending
    suspects = _suspects(row, shares_left(row.after(played)), shares_left(row.after(better)))
    card, target = move_ends(played)
    if row.covers_a_sweeper(played) and not row.covers_a_sweeper(better):
        orphans = [each for each in suspects if suit_of(each) == suit_of(target)]
        return Reason("covered_sweeper", cards=(target, *orphans[:1]), line=(played,))
    passed = tuple(each for each in row.passed_by(played) if each not in row.sweepers)
    strands = card in row.sweepers and passed and better in row.safe_moves
    leap = Reason("sweeper_leapt", cards=(card, *passed), line=(played,)) if strands else None
    if leap and set(suspects) & set(passed):
        return leap
    if ending and ending.code != "missed_ending":
        return ending
    return (
        _against_shutting_in(row, played, better, suspects)
        or ending
        or leap
        or _against_running_out(row, played, better)
        or _against_spoiling(row, played, better, is_good)
    )


def against_what_follows(row: Sweep, played: Move, better: Move) -> Reason:
    """Where no short line shows the fault, the playouts may still name a card that is left over."""
    suspects = _suspects(row, shares_left(row.after(played)), shares_left(row.after(better)))
    return Reason("left_over" if suspects else "no_short_reason", cards=tuple(suspects[:1]))


def _suspects(row: Sweep, worse: dict[Card, float], better: dict[Card, float]) -> list[Card]:
    """The cards that are left over clearly more often in `worse` than in `better`, the worst first."""
    gaps = {card: share - better.get(card, 0) for card, share in worse.items() if card not in row.sweepers}
    clear = [card for card in gaps if gaps[card] >= _CLEARLY_MORE_OFTEN]
    return sorted(clear, key=lambda card: -gaps[card])[:_SUSPECTS]


def _against_shutting_in(row: Sweep, played: Move, better: Move, suspects: list[Card]) -> Reason | None:
    """A card that the best playouts clear soon after the better move, but that now has no quick way out."""
    worse = row.after(played)
    for card in suspects:
        line = _shortest_gist(row, better, card)
        if not line or ways_out.quickest(worse, card, QUICK):
            continue
        rest = [move for move in line if move != played]
        if not (ways_out.is_way_out(worse, rest, card) or ways_out.is_way_out(worse, rest[1:], card)):
            if card in worse.stranded:
                return Reason("left_stranded", cards=(card,), line=line)
            return Reason("shut_first" if card == row.tops[0] else "shut_in", cards=(card,), line=line)
    return None


def _against_spoiling(row: Sweep, played: Move, better: Move, is_good: IsGood) -> Reason | None:
    """The move played takes away the better one, or one that most of the best playouts make soon after it."""
    left, then = row.after(played).position.moves, row.after(better).position.moves
    if better not in left and played in then:
        return Reason("wrong_order", cards=move_ends(better), line=(better, played))
    games = best_games(row.after(better))
    soon = Counter(move for game in games for move in game[:_LONGEST_LINE])
    for move, count in soon.most_common():
        if move not in then or move in left or count <= len(games) / 2:
            continue
        # A poor move is never called worth keeping, since the coach would blame it if it were played.
        if move in row.position.moves and is_good(move):
            return Reason("spoils_move", cards=move_ends(move), line=(better, move))
        if move not in row.position.moves and better not in left:
            return Reason("spoils_run", cards=move_ends(move), line=(better, move))
    return None


def _against_an_ending(row: Sweep, played: Move, better: Move) -> Reason | None:
    (line, best), (_, left) = _worked_out(row.position, better), _worked_out(row.position, played)
    if len(left) <= len(best):
        return None
    why = _cut_off(row.position, played, line) or _out_of_reach(row.position, played, line)
    return why or Reason("missed_ending", cards=left, line=line, best=len(best))


def _against_running_out(row: Sweep, played: Move, better: Move) -> Reason | None:
    run = _longest_safe_run(row.after(played), QUICK + 1)
    if better not in row.safe_moves or len(run) > QUICK or len(row.tops) - 1 - len(run) <= ENDING:
        return None
    if len(_longest_safe_run(row.after(better), QUICK + 1)) <= QUICK:
        return None
    return Reason("runs_out", cards=row.after(played).sweepers, line=(played, *run))


def _longest_safe_run(row: Sweep, most: int) -> Line:
    longest: Line = ()
    for move in row.safe_moves if most else ():
        longest = max(longest, (move, *_longest_safe_run(row.after(move), most - 1)), key=len)
        if len(longest) == most:
            break
    return longest


def _worked_out(position: Accordion, move: Move) -> tuple[Line, Deck]:
    """The best line that begins with the move, and the cards that it leaves on top."""
    line = (move, *solve(position.after(move), math.inf).moves)
    return line, reduce(Accordion.after, line, position).tops


def against_proved(before: Accordion, played: Move, better: Line) -> Reason | None:
    """Why a move is worse than a line, given a proof that it is."""
    covered = move_ends(played)[1]
    if why := _cut_off(before, played, better):
        return why
    if (swept := sum(move_ends(move)[0] == covered for move in better)) > 1:
        return Reason("covered_a_collector", cards=(covered,), line=before_dealing(better), swept=swept)
    return _out_of_reach(before, played, better)


def _linked_groups(position: Accordion) -> list[set[Card]]:
    """Splits the cards into groups that have no match between them, the smallest first."""
    groups: list[set[Card]] = []
    for card in position.tops + position.stock:
        matching = position.rules.moves_by_card[card].keys()
        joined = {card}.union(*(group for group in groups if matching & group))
        groups = [group for group in groups if not group & joined] + [joined]
    return sorted(groups, key=len)


def _cut_off(before: Accordion, played: Move, better: Line) -> Reason | None:
    covered, groups = move_ends(played)[1], _linked_groups(before.after(played))
    if len(groups) <= before.score - len(better) + better.count(DEAL):
        return None
    were_linked = next(group for group in _linked_groups(before) if covered in group)
    parts = [group for group in groups if group <= were_linked]
    cards, line = (covered, *(card for card in before.tops if card in parts[0])), before_dealing(better)
    if len(parts[0]) == 1:
        return Reason("left_unmatched", cards=cards, line=line, card=min(parts[0]))
    cut_off, rest = ([suit for suit in SUITS if suit in map(suit_of, part)] for part in parts[:2])
    return Reason("broke_link", cards=cards, line=line, cut_off=cut_off, rest=rest)


def _out_of_reach(before: Accordion, played: Move, better: Line) -> Reason | None:
    """Names a card that the better line uses, but that can now never move or be covered."""
    after = before.after(played)
    idle = set() if after.stock else set(after.tops) & named_in(better)
    seen, waiting = {after.tops}, [after]
    while idle and waiting:
        if len(seen) > _MOST_ROWS_TO_TRY:
            return None
        position = waiting.pop()
        idle -= named_in(position.moves)
        for following in map(position.after, position.moves):
            if following.tops not in seen:
                seen.add(following.tops)
                waiting.append(following)
    card = next((card for card in after.tops if card in idle), None)
    return Reason("never_moves", cards=(card,), line=better, is_first=card == after.tops[0]) if card else None
