import pytest

from app.engine.deals import numbered_deck
from app.games.rule_sets import RULE_SETS

# Rule set, deal, depth, and the legal sequences of that many moves, counted by a separate implementation.
COUNTS = [
    ("accordion", 1, 3, 34375),
    ("accordion", 617, 3, 5763),
    ("accordion", 100001, 3, 40396),
    ("accordion-long-reach", 1, 3, 94872),
    ("accordion-long-reach", 617, 3, 33547),
    ("accordion-long-reach", 100001, 3, 116603),
    ("accordion-wild", 1, 3, 74905),
    ("accordion-wild", 617, 3, 23513),
    ("accordion-wild", 100001, 3, 90159),
    ("accordion-traditional", 1, 40, 4),
    ("accordion-traditional", 617, 40, 7),
    ("accordion-traditional", 100001, 40, 4),
    ("five-piles", 1, 14, 4041),
    ("five-piles", 617, 14, 19891),
    ("five-piles", 100001, 14, 2580),
    ("five-piles-gaps", 1, 10, 1333),
    ("five-piles-gaps", 617, 10, 1089),
    ("five-piles-gaps", 100001, 10, 1368),
]


def sequences(position, depth):
    if depth == 1:
        return len(position.moves)
    return sum(sequences(position.after(move), depth - 1) for move in position.moves)


@pytest.mark.parametrize(("name", "number", "depth", "count"), COUNTS)
def test_move_sequences_are_counted_alike(name, number, depth, count):
    assert sequences(RULE_SETS[name].start(numbered_deck(number)), depth) == count
