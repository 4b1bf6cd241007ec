"""Accordion's course: its rules of thumb, in the order in which to apply them, and its lessons."""

from functools import lru_cache, partial

from app.engine.cards import RANKS, Deck, rank_of, suit_of
from app.engine.coaching.lessons import Course, Lesson, Quiz
from app.engine.coaching.rules_of_thumb import RuleOfThumb, best_score
from app.engine.game import Deal
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.games.accordion.habits import ENDING
from app.games.accordion.rules import Accordion
from app.games.accordion.sweep import Sweep

_NEAR_ENOUGH = 4  # Places, over all four cards.

_seen = lru_cache(maxsize=64)(Sweep)


def good_sweepers(row: Deck) -> list[str]:
    """The rank that lies nearest the end of a whole row, and any that lie almost as near."""
    places = {rank: sum(place for place, card in enumerate(row) if rank_of(card) == rank) for rank in RANKS}
    nearest_first = sorted(RANKS, key=lambda rank: -places[rank])
    return [rank for rank in nearest_first if places[rank] >= places[nearest_first[0]] - _NEAR_ENOUGH]


def _piles_left(row: Accordion, move: Move, _sweeper: str) -> int:
    return best_score(row.after(move)) if row.score <= ENDING else 0


def _covers_a_sweeper(row: Accordion, move: Move, sweeper: str) -> int:
    return _seen(row, sweeper).covers_a_sweeper(move)


def _leaps_a_sweeper(row: Accordion, move: Move, sweeper: str) -> int:
    return _seen(row, sweeper).leaps_a_sweeper(move)


def _depth_left(row: Accordion, move: Move, sweeper: str) -> int:
    return -_seen(row, sweeper).depth(move)


def _clears_behind(row: Accordion, move: Move, sweeper: str) -> bool:
    return _seen(row, sweeper).depth(move) > 0


def _next_depth_left(row: Accordion, move: Move, sweeper: str) -> int:
    """Worst of all is to leave no safe move."""
    after = _seen(row, sweeper).after(move)
    return -after.depth(after.safe_moves[0]) if after.safe_moves else 1


def _bridge(row: Accordion, move: Move, sweeper: str) -> Reason | None:
    after = _seen(row, sweeper).after(move)
    if not after.safe_moves:
        return None
    following = _seen(row, sweeper).bridged_by(move)
    return Reason(
        "then_comes" if following else "still_to_come",
        move=following or after.safe_moves[0],
        family=row.family,
    )


def _first_pile_shut(row: Accordion, move: Move, _sweeper: str) -> int:
    after = row.after(move)
    return not any(move_ends(other)[1] == after.tops[0] for other in after.moves)


def _changes_suit(_row: Accordion, move: Move, _sweeper: str) -> int:
    return len(set(map(suit_of, move_ends(move)))) > 1


def _piles_to_its_right(row: Accordion, move: Move, _sweeper: str) -> int:
    return -row.tops.index(move_ends(move)[0])


RULES = (
    RuleOfThumb("work-out-the-ending", _piles_left),
    RuleOfThumb("keep-sweepers-uncovered", _covers_a_sweeper),
    RuleOfThumb("keep-sweepers-back", _leaps_a_sweeper),
    RuleOfThumb("clear-behind", _depth_left, _clears_behind),
    RuleOfThumb("build-a-bridge", _next_depth_left, _bridge),
    RuleOfThumb("keep-first-coverable", _first_pile_shut),
    RuleOfThumb("match-by-suit", _changes_suit),
    RuleOfThumb("work-from-the-right", _piles_to_its_right),
)


def lessons(rules: RuleSet) -> Course:
    """Stored games are judged by their lesson's sweeper, and found by its cards."""
    deal = partial(Deal.numbered, rules)

    def practising(rule: str, sweeper: str, moves: int | None, cards: str) -> Lesson:
        return Lesson(rule, Deal(rules, tuple(cards.split())), RULES, rule, moves, sweeper)

    return (
        Lesson(
            "slides-and-leaps", Deal(rules, ("AH", "9S", "TD", "TH", "AD", "TS")), RULES[:1], shows_how=True
        ),
        Quiz("choose-a-sweeper", (deal(82), deal(148), deal(53)), rank_of, good_sweepers),
        practising(
            "keep-sweepers-uncovered", "7", 5, "AS 8S 5D 6S TS 3D 6H TC QC TH KC QS 4H 2D 7S 7C AH KS 7D 7H"
        ),
        practising(
            "keep-sweepers-back", "T", 5, "7C 2D 3H JD 2H 8C 4D 3S 9H TD AD 8H 7D TS 5C 4H AC TH 5S TC"
        ),
        practising("clear-behind", "2", 5, "4D AS 3C TS 8S 5C TD JS 2H QC 6S 9C TH 7D 4S 2D JC 2S 2C AD"),
        practising("build-a-bridge", "6", 3, "AS 2D 9C KS 3D 3S QC 7H 2S 6C 5C KH 4D 7S JC 6D 6S 6H"),
        practising("keep-first-coverable", "2", 3, "4H 3D 9D QS 8H JC 9S 2C 2D 2H TS 8D 4C 2S 9H KD"),
        practising("match-by-suit", "J", 3, "2S AS 3H 4C TD QH QS 5C JS 4H JD 2D 7S JC JH"),
        practising("work-from-the-right", "8", 3, "4D AS AC 2H AD 9H 6S KC 8D 8H 2D 8C 4H 7C 8S"),
        practising("work-out-the-ending", "3", None, "TS 7H KC 2D 3S 3C 3H 3D"),
        Lesson("first-accordion-win", deal(321157147), RULES, strategy="2"),
    )
