from datetime import timedelta
from functools import cache
from statistics import mean

from app.features.daily.deal_numbers import FIRST_DAY
from app.games.accordion.puzzle import PILES, daily_row
from app.games.accordion.rules import AccordionRules


@cache
def luck(position):
    """The exact chance that random moves win."""
    return (
        mean(luck(position.after(move)) for move in position.moves)
        if position.moves
        else position.outcome.won
    )


def can_be_won(position):
    return position.outcome.won or any(can_be_won(position.after(move)) for move in position.moves)


def test_a_days_puzzle_never_changes():
    assert " ".join(daily_row(FIRST_DAY)) == "QH 2S 4S 4C 4H AH AC 8D 8C 8H"


def test_puzzles_differ_and_can_be_won_but_seldom_by_luck():
    rows = [daily_row(FIRST_DAY + timedelta(days=days)) for days in range(30)]
    assert len(set(rows)) == len(rows)
    assert all(len(set(row)) == PILES for row in rows)
    positions = [AccordionRules().start(row) for row in rows]
    assert all(map(can_be_won, positions))
    assert mean(map(luck, positions[:5])) < 0.15
