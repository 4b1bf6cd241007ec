"""Accordion's course: its rules of thumb, and its lessons."""

from collections import Counter
from functools import lru_cache, partial

from app.engine.cards import RANKS, Deck, rank_of, suit_of
from app.engine.coaching.course import Course
from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.coaching.rules_of_thumb import RuleOfThumb, RulesOfThumb, best_score
from app.engine.game import Deal, Game
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.games.accordion.habits import ENDING
from app.games.accordion.rules import Accordion
from app.games.accordion.sweep import Sweep

_NEAR_ENOUGH = 4  # Places, added up over a rank's four cards.

_seen = lru_cache(maxsize=64)(Sweep)


def good_sweepers(row: Deck) -> list[str]:
    """The rank that lies nearest the end of a whole row, and any that lie almost as near."""
    places = _places_by_rank(row)
    return [rank for rank in places if places[rank] >= max(places.values()) - _NEAR_ENOUGH]


def _places_by_rank(row: Deck) -> dict[str, int]:
    """The sum of each rank's places in the row, the greatest first."""
    places = {rank: sum(place for place, card in enumerate(row) if rank_of(card) == rank) for rank in RANKS}
    return dict(sorted(places.items(), key=lambda pair: -pair[1]))


def _sweeper_of(game: Game) -> str:
    """The rank that was covered least before the ending. Of several, the one that lies nearest the end."""
    covered = Counter(rank_of(move_ends(move)[1]) for move in game.moves[: len(game.deal.deck) - ENDING])
    return min(_places_by_rank(game.deal.deck), key=lambda rank: covered[rank])


def _is_ending(row: Accordion) -> bool:
    return row.score <= ENDING


def _piles_left(row: Accordion, move: Move, _sweeper: str) -> int:
    return best_score(row.after(move)) if _is_ending(row) else 0


def _ending(row: Accordion, move: Move, sweeper: str) -> Reason | bool:
    return _is_ending(row) and Reason("ending_leaves", score=_piles_left(row, move, sweeper))


def _covers_a_sweeper(row: Accordion, move: Move, sweeper: str) -> bool:
    return not _is_ending(row) and rank_of(move_ends(move)[1]) == sweeper


def _place_from_the_right(row: Accordion, move: Move, _sweeper: str) -> int:
    return -row.tops.index(move_ends(move)[0])


def _furthest_right(row: Accordion, move: Move, sweeper: str) -> Reason | bool:
    own = _place_from_the_right(row, move, sweeper)
    is_furthest = all(_place_from_the_right(row, other, sweeper) >= own for other in row.moves)
    return is_furthest or Reason("furthest_that_spares", rank=sweeper)


def _leaps_a_sweeper(row: Accordion, move: Move, sweeper: str) -> bool:
    return _seen(row, sweeper).leaps_a_sweeper(move)


def _is_safe(row: Accordion, move: Move, sweeper: str) -> bool:
    return move in _seen(row, sweeper).safe_moves


def _depth_left(row: Accordion, move: Move, sweeper: str) -> int:
    return -_seen(row, sweeper).depth(move)


def _next_depth_left(row: Accordion, move: Move, sweeper: str) -> int:
    """Worst of all is to leave no safe move."""
    after = _seen(row, sweeper).after(move)
    return -after.depth(after.safe_moves[0]) if after.safe_moves else 1


def _bridge(row: Accordion, move: Move, sweeper: str) -> Reason | bool:
    following = _seen(row, sweeper).bridged_by(move)
    return bool(following) and Reason("then_comes", move=following, family=row.family)


def _first_pile_shut(row: Accordion, move: Move, _sweeper: str) -> bool:
    after = row.after(move)
    return not any(move_ends(other)[1] == after.tops[0] for other in after.moves)


def _changes_suit(_row: Accordion, move: Move, _sweeper: str) -> bool:
    return len(set(map(suit_of, move_ends(move)))) > 1


RIGHT = RuleOfThumb("work-from-the-right", _place_from_the_right, _furthest_right, tolerance=0.25)
UNCOVERED = RuleOfThumb("keep-sweepers-uncovered", _covers_a_sweeper, lambda *at: not _covers_a_sweeper(*at))
WORKED_OUT = RuleOfThumb("work-out-the-ending", _piles_left, _ending, _is_ending)
RULES = (WORKED_OUT, UNCOVERED, RIGHT)
FINER_POINTS = (
    RuleOfThumb("keep-sweepers-back", _leaps_a_sweeper, _is_safe),
    RuleOfThumb("clear-behind", _depth_left, lambda *at: _depth_left(*at) < 0),
    RuleOfThumb("build-a-bridge", _next_depth_left, _bridge),
    RuleOfThumb("keep-first-coverable", _first_pile_shut, lambda *at: not _first_pile_shut(*at)),
    RuleOfThumb("match-by-suit", _changes_suit, lambda *at: not _changes_suit(*at)),
)


def course(rules: RuleSet) -> Course:
    deal = partial(Deal.numbered, rules)

    def lesson(
        name: str, cards: str, in_force: RulesOfThumb, sweeper: str = "", moves: int | None = None
    ) -> Lesson:
        return Lesson(name, Deal(rules, tuple(cards.split())), in_force, moves, sweeper)

    def finer_point(count: int, cards: str, sweeper: str, moves: int) -> Lesson:
        in_force = (UNCOVERED, *FINER_POINTS[:count])
        return lesson(in_force[-1].name, cards, in_force, sweeper, moves)

    first_row = Deal(rules, ("AH", "9S", "TD", "TH", "AD", "TS"))
    lessons = (
        Lesson("slides-and-leaps", first_row, [WORKED_OUT], shows_how=True),
        lesson(RIGHT.name, "6D 9H 9C 3H AD 3D 5C JS 4H TC 3C 2S 3S 7H", [RIGHT], moves=6),
        lesson(UNCOVERED.name, "AD KS 8H 2S 2C KH 9D QH 7C JD 7D TH 7S TD 8D 7H", [UNCOVERED, RIGHT], "7", 6),
        lesson(WORKED_OUT.name, "TS 7H KC 2D 3S 3C 3H 3D", [WORKED_OUT], "3"),
        Lesson("first-accordion-win", deal(321157147), RULES, strategy="2"),
    )
    finer_points = (
        Quiz("choose-a-sweeper", (deal(82), deal(148), deal(53)), rank_of, good_sweepers),
        finer_point(1, "7C 2D 3H JD 2H 8C 4D 3S 9H TD AD 8H 7D TS 5C 4H AC TH 5S TC", "T", 5),
        finer_point(2, "4D AS 3C TS 8S 5C TD JS 2H QC 6S 9C TH 7D 4S 2D JC 2S 2C AD", "2", 5),
        finer_point(3, "AS 2D 9C KS 3D 3S QC 7H 2S 6C 5C KH 4D 7S JC 6D 6S 6H", "6", 3),
        finer_point(4, "4H 3D 9D QS 8H JC 9S 2C 2D 2H TS 8D 4C 2S 9H KD", "2", 3),
        finer_point(5, "2S AS 3H 4C TD QH QS 5C JS 4H JD 2D 7S JC JH", "J", 3),
    )
    return Course((RIGHT, UNCOVERED, WORKED_OUT), RULES, lessons, finer_points, _sweeper_of)
