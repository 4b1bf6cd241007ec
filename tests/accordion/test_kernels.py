"""The exhaustive search by itself: in `solve`, the beam finds most lines before it has a turn."""

from itertools import count

import numpy as np
import pytest

from app.games.accordion.kernels import proof
from app.games.accordion.kernels.search import encoded
from app.games.accordion.rules import ACCORDION
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import best_score, small_deal

ACCORDIONS = [name for name, rules in RULE_SETS.items() if rules.family is ACCORDION]


def outcome(position, goal, table):
    root, rules = encoded(position)
    stack, line = proof.new_stack(), np.empty(52, np.int64)
    assert proof.begin(root, rules, stack) >= 1
    spells = (proof.search(stack, rules, goal, table, 3, line)[0] for _ in count())
    return next(result for result in spells if result != proof.PAUSED)


@pytest.mark.parametrize("words", [8, 2**12], ids=["a table that forgets", "a roomy table"])
@pytest.mark.parametrize("name", ACCORDIONS)
def test_the_proof_reaches_the_best_score_and_no_better(name, words):
    for seed in range(1000, 1150):
        deal = small_deal(RULE_SETS[name], seed)
        position, table = deal.rules.start(deal.deck), np.zeros(words, np.int64)
        best = best_score(position)
        assert outcome(position, best - 1, table) == proof.EXHAUSTED, deal
        assert outcome(position, best, table) == proof.FOUND, deal
