"""Seeded players who mean the moves of a real game, and make them sloppily.

They work the other way round from the table: from a move to the touches, with the rules in hand. A slip is
left out only where it would spell another legal move, which nobody could tell from one that was meant.
"""

import random
from collections import Counter
from functools import cache

from app.engine.position import DEAL, move_ends
from tests.games import careless_game

MOVES = 30
PLACE_PIXELS = 60
TO_SEE, DOUBLE_TAP = 250, 500  # Milliseconds, as in static/site/seen.js.


class Layout:
    """What the server's markup says of a position, and where its pieces lie."""

    def __init__(self, position):
        table, is_row = position.table, hasattr(position, "tops")
        self.places = {pile[-1] if pile else str(n): n for n, pile in enumerate(table.piles, 1)}
        self.places |= {card: 6 + n for n, card in enumerate(table.reserve)}
        self.free = [piece for piece in self.places if not piece.isdigit()]
        self.piles = {} if is_row else {piece: str(n) for piece, n in self.places.items() if n <= 5}
        self.places[DEAL] = -1
        self.targets = {}
        for card, target in map(move_ends, position.moves):
            self.targets.setdefault(card, []).append(target)
            if target in self.free and not is_row:
                self.targets.setdefault(target, []).append(card)

    def of(self, piece):
        return self.targets.get(piece, [])

    def at(self, place):
        return next((piece for piece, its in self.places.items() if its == place), None)


@cache
def meant(rules, number):
    """A game's first moves, and the layout before and after each."""
    game = careless_game(rules, number)
    moves = game.moves[:MOVES]
    return moves, [Layout(game.position_after(count)) for count in range(len(moves) + 1)]


class SloppyHand:
    def __init__(self, rules, number, seed):
        self.chance = random.Random(seed)
        self.is_one_tap = seed % 2 == 1
        self.latency = self.chance.choice([0, 1200, self.chance.randint(0, 1200)])
        self.touches, self.slips = [], Counter()
        self._last_place = self._last_piece = None
        moves, layouts = meant(rules, number)
        for count, move in enumerate(moves):
            self._before, self._after = layouts[count : count + 2]
            card, target = move_ends(move)
            # Nobody can see a card before it is dealt. One that is on its way is not moved again by one tap.
            awaited = [n for n, other in enumerate(moves[:count], 1) if other == DEAL]
            if self._goes_by_one_tap(card):
                awaited += [n for n, other in enumerate(moves[:count], 1) if other.startswith(card)]
            looks = awaited and self._goes_by_one_tap(card)
            self.touches.append({"awaits": max(awaited, default=0), "pause": TO_SEE if looks else 0})
            self._dither(card)
            self._make(card, target, count)

    def _slips(self, name, share=0.2):
        happens = self.chance.random() < share
        self.slips[name] += happens
        return happens

    def _goes_by_one_tap(self, card):
        targets = self._before.of(card)
        return targets == [""] or (self.is_one_tap and len(targets) == 1)

    def _touch(self, piece, place=None, pause=None, path=None, **more):
        place = place or self._before.places[piece]
        is_same_spot = place == self._last_place or piece == self._last_piece
        pause = pause or self.chance.randint(DOUBLE_TAP if is_same_spot else 60, 700)
        if path is None:
            path = [self.chance.randint(5, 20)] if self._slips("short drag") else []
        pile = str(place) if self._before.piles and 1 <= place <= 5 else None
        x = place * PLACE_PIXELS + self.chance.randint(-5, 5)
        self.touches.append({"piece": piece, "pile": pile, "x": x, "pause": pause, "path": path, **more})
        self._last_place, self._last_piece = place, piece

    def _dither(self, card):
        """Touches another card first."""
        other = self.chance.choice(self._before.free)
        targets = self._before.of(other)
        if self._slips("put back", 0.1):
            self._touch(other, path=[self.chance.randint(12, 60), self.chance.randint(0, 3)])
        elif other == card or card in targets or self._goes_by_one_tap(other):
            return
        elif self._slips("change of mind" if targets else "stray tap", 0.4):
            self._touch(other)

    def _make(self, card, target, count):
        targets = self._before.of(card)
        if card == DEAL:
            self._touch(card)
            if self._slips("slow double tap on the stock"):
                self._touch(card, pause=self.chance.randint(30, DOUBLE_TAP - 1))
            elif self._slips("impatient tap on the stock"):
                self._touch(card, pause=self.chance.randint(DOUBLE_TAP, 900), unlessAnswered=count + 1)
        elif self._slips("drag", 0.1):
            self._touch(card, path=[30, 90], onto=target)
        elif self._goes_by_one_tap(card):
            self._touch(card)
            self._bounce(card)
            # With several moves it would be picked, which is a change of mind.
            if len(self._after.of(card)) <= 1 and self._slips("impatient tap"):
                self._touch(card, pause=self.chance.randint(320, 600), unlessAnswered=count + 1)
                self.touches.append({"pause": 300})
            elif targets != [""]:
                self._reach_for(target)
        elif not target or (len(targets) == 1 and self._slips("second tap")):
            self._touch(card)
            self._touch(card, pause=self.chance.randint(30, DOUBLE_TAP - 1))
            self._bounce(card)
            if target:
                self._reach_for(target)
        else:
            self._touch(card)
            if len(targets) > 1 and "" not in targets and self._slips("double tap to pick"):
                self._touch(card, pause=self.chance.randint(30, 250))
            self._touch(target)
            self._bounce(target)

    def _bounce(self, piece):
        """The finger comes down again, on what was there or on what has taken its place."""
        place = self._before.places[piece]
        while self._slips("double tap", 0.25):
            under = self.chance.choice([piece, self._after.at(place)])
            self._touch(under, place, pause=self.chance.randint(30, 250))

    def _reach_for(self, target):
        """The move needed no tap on its target, but the finger was on its way, or else waits a moment."""
        place = self._before.places[target]
        if self._slips("needless target", 0.5):
            self._touch(self._after.at(place), place, pause=self.chance.randint(150, DOUBLE_TAP - 1))
        else:
            self._last_place = None
            self.touches.append({"pause": DOUBLE_TAP})
