"""What the help says of each rule set is what happens in play."""

import math
import re
from dataclasses import replace

import pytest

from app.engine.cards import FULL_DECK
from app.engine.position import DEAL, move_ends
from app.engine.solving.solver import verdict_on
from tests.games import careless_game, new_game
from tests.visitor import words_of

pytestmark = pytest.mark.sqlite_only

DEALS = 100
ODDS = {
    "Nearly every deal can be won": 0.99,
    "A little over half of all shuffles can be won": 0.57,
    "About five shuffles in eight can be won": 5 / 8,
    "About one shuffle in six can be won": 1 / 6,
    "About one shuffle in eight can be won": 1 / 8,
}


@pytest.fixture
def name(rule_set):
    return rule_set.name


def help_for(visitor, name):
    return words_of(visitor.get(f"/how-to-play/{name}")).partition("Other ways to play")[0]


def test_the_help_speaks_of_grades_only_where_new_deal_has_them(visitor, name):
    has_grades = "?grade=" in visitor.get(f"/choose?rules={name}").text
    assert has_grades or not re.search(r"\b(grades?|gentle)\b", help_for(visitor, name), re.IGNORECASE)


def positions_in_play(name):
    for game in (careless_game(name, number) for number in range(1, 31)):
        yield from map(game.position_after, range(len(game.moves) + 1))


def examples(page):
    """Each picture's piles, and what it marks as moving and as a target. An empty pile is its number."""
    for figure in re.findall(r'<figure class="example">(.*?)<figcaption>', page.text, re.S):
        piles, marked = [], {"from": set(), "to": set()}
        for place in re.findall(r'<div class="column">.*?</div>|class="(?:place|stock)', figure, re.S):
            cards = re.findall(r'class="card (\w) r(\w) ?(\w*)"', place)
            for suit, rank, mark in cards:
                marked.get(mark, set()).add(rank + suit)
            if place.endswith("stock"):
                marked["from"].add(DEAL)
                continue
            piles.append(tuple(rank + suit for suit, rank, _ in cards))
            if not cards:
                marked["to"].add(str(len(piles)))
        yield tuple(piles), marked["from"], marked["to"]


def test_each_picture_shows_moves_that_its_card_has(visitor, name):
    pictures = [picture for picture in examples(visitor.get(f"/how-to-play/{name}")) if picture[1]]
    assert len(pictures) >= 3
    for piles, (mover,), targets in pictures:
        position = replace(new_game(name, 1).position, piles=piles)
        ends = () if mover == DEAL else (*FULL_DECK, *"12345")
        moves = [mover, *(f"{mover}-{end}" for end in ends)]
        legal = {move_ends(move)[1] for move in moves if position.as_listed(move) in position.moves}
        assert (targets or {""}) <= legal, piles


def test_help_says_when_the_stock_may_be_dealt_and_gaps_filled(visitor, name):
    words, positions = help_for(visitor, name), list(positions_in_play(name))
    deals_freely = any(DEAL in position.moves and len(position.moves) > 1 for position in positions)
    must_wait = any(position.table.stock and DEAL not in position.moves for position in positions)
    fills_gaps = any(move_ends(move)[1].isdigit() for position in positions for move in position.moves)
    assert ("Deal whenever you like" in words) == deals_freely
    assert ("deal only when no pile can move" in words) == must_wait
    assert ("or moved into a gap" in words) == fills_gaps


@pytest.mark.thorough
def test_the_odds_in_the_help_are_the_solvers(visitor, name):
    words = help_for(visitor, name)
    (claimed,) = [share for phrase, share in ODDS.items() if phrase in words]
    verdicts = [verdict_on(new_game(name, number).position, 60) for number in range(1, DEALS + 1)]
    assert "unknown" not in verdicts
    standard_error = math.sqrt(claimed * (1 - claimed) / DEALS)
    assert verdicts.count("winnable") / DEALS == pytest.approx(claimed, abs=2 * standard_error)
