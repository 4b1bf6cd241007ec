"""Takes Five Piles positions to the kernel, and its lines back."""

from collections.abc import Iterator

import numpy as np

from app.engine.cards import FULL_DECK, Card
from app.engine.kernels.compiler import Words
from app.engine.kernels.floors import Floors
from app.engine.position import DEAL, Move
from app.engine.solving.bounds import Bounds
from app.games.five_piles.kernels import proof
from app.games.five_piles.rules import FivePiles, pair_move

_FIRST_BUDGET = 2**12
_LARGEST_BUDGET = 2**18
_CODES = {card: code for code, card in enumerate(FULL_DECK, proof.LOWEST_CARD)}


def _places(position: FivePiles) -> list[list[Card]]:
    reserve = [list(position.reserve[place : place + 1]) for place in range(proof.PLACES - proof.PILES)]
    return [*map(list, position.piles), *reserve]


def _stack_for(position: FivePiles) -> Words:
    stack, places = proof.new_stack(), _places(position)
    for place, pile in enumerate(places):
        stack[place] = sum(_CODES[card] << proof.CARD_BITS * depth for depth, card in enumerate(pile[::-1]))
    codes = [_CODES[card] for pile in (*places, position.stock) for card in pile]
    stack[proof.CARDS] = sum(1 << code for code in codes) >> proof.LOWEST_CARD
    stack[proof.STOCK] = len(position.stock)
    return stack


def _decoded(position: FivePiles, line: Words) -> tuple[Move, ...]:
    places, stock = _places(position), list(position.stock)
    moves: list[Move] = []
    for move in line.tolist():
        kind, source, target = move >> 6, move >> 3 & 7, move & 7
        if kind == proof.DEAL:
            for pile in places[: proof.PILES] if len(stock) >= proof.PILES else places[-len(stock) :]:
                pile.append(stock.pop(0))
            moves.append(DEAL)
        elif kind == proof.FILL_GAP:
            places[target].append(places[source].pop())
            moves.append(f"{places[target][0]}-{target + 1}")
        else:
            card = places[source].pop()
            moves.append(card if source == target else pair_move(card, places[target].pop()))
    return tuple(moves)


class FivePilesSearch:
    def __init__(self) -> None:
        self._floors = Floors()

    def narrow(self, position: FivePiles, known: Bounds, goal: int) -> Iterator[Bounds]:
        stack, line = _stack_for(position), np.empty(proof.LONGEST_GAME, np.int64)
        stock = np.array([_CODES[card] for card in position.stock], np.int64)
        budget = _FIRST_BUDGET
        while True:
            floors = self._floors.with_room_for(budget)
            exhausted, score, length = proof.search(
                stack, stock, position.rules.fill_gaps, goal, known.score, floors, budget, line
            )
            moves = _decoded(position, line[:length]) if score < known.score else known.moves
            known = Bounds(score if exhausted else known.floor, score, moves)
            yield known
            budget = min(2 * budget, _LARGEST_BUDGET)
