"""The search of a family that brings no kernel: depth first, over its rules."""

from collections.abc import Hashable, Iterator

from app.engine.position import Move, Position
from app.engine.solving.bounds import Bounds

_POSITIONS_A_SPELL = 200
_MOST_REMEMBERED = 50_000  # Positions. Forgetting them costs time but changes no answer.


class PlainSearch:
    def __init__(self) -> None:
        self._floors: dict[Hashable, int] = {}  # For each key searched to the end, a score it cannot beat.

    def narrow(self, position: Position, known: Bounds, goal: int) -> Iterator[Bounds]:
        path: list[tuple[Move, Position, Iterator[Move]]] = [("", position, iter(position.moves))]
        steps = 0
        while path:
            _, here, untried = path[-1]
            if (move := next(untried, None)) is None:
                if not here.moves and here.score < known.score:
                    line = tuple(made for made, _, _ in path[1:])
                    yield (known := Bounds(known.floor, here.score, line))
                self._remember(path.pop()[1], known.score)
            elif self._floors.get((following := here.after(move)).key, -1) < known.score:
                path.append((move, following, iter(following.moves)))
            if (steps := steps + 1) % _POSITIONS_A_SPELL == 0:
                yield known
        yield known._replace(floor=known.score)

    def _remember(self, position: Position, floor: int) -> None:
        if len(self._floors) >= _MOST_REMEMBERED:
            self._floors.clear()
        self._floors[position.key] = floor
