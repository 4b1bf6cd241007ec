"""Decides whose search begins next. It lives on the event loop, and so needs no lock.

A search may fill a large table, so only a few have a *room*, in which to run to their end. So that a short
search need not wait for long ones, one more may have a *brief try*. If that fails, it waits for a room.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Turn = Literal["room", "brief try"]

_RECENT_SEARCHES = 200


class Client(NamedTuple):
    """Who asks for a search. Addresses take turns, and so do the players behind one address."""

    address: str
    player: str = ""


@dataclass(eq=False)
class Place:
    client: Client
    task: asyncio.Task[Any]
    call: asyncio.Future[Turn] | None = None  # Set while it waits for a turn.
    turn: Turn | None = None
    has_tried: bool = False


class SearchQueue:
    """Gives out rooms: `rooms_each` to a player, one more to an address, and two more to everyone."""

    def __init__(self, rooms_each: int, most_waiting: int) -> None:
        self._rooms_each = rooms_each
        self._rooms = rooms_each + 2
        self.most_running = self._rooms + 1
        self._capacity = rooms_each + most_waiting
        self._places: list[Place] = []  # The oldest first.
        self._recent: deque[tuple[Client, float]] = deque(maxlen=_RECENT_SEARCHES)

    def __len__(self) -> int:
        return len(self._places)

    @contextmanager
    def joined(self, client: Client) -> Iterator[Place]:
        """A place for the current task. If the queue is full, this task or another is cancelled."""
        task = asyncio.current_task()
        assert task, "only a task can wait"
        self._places.append(place := Place(client, task))
        if len(self._places) > self._capacity:
            self._turn_one_away()
        try:
            yield place
        finally:
            if place in self._places:
                self._places.remove(place)

    @asynccontextmanager
    async def turn(self, place: Place) -> AsyncIterator[Turn]:
        place.call = asyncio.get_running_loop().create_future()
        try:
            self._give_turns()
            yield await place.call
        finally:
            place.call, place.turn, place.has_tried = None, None, True
            self._give_turns()

    def charge(self, client: Client, seconds: float) -> None:
        self._recent.append((client, seconds))

    def _turn_one_away(self) -> None:
        """Cancels the newest search of whoever has the most in the queue."""
        addresses = Counter(place.client.address for place in self._places)
        players = Counter(place.client for place in self._places)
        surplus = max(
            reversed(self._places), key=lambda place: (addresses[place.client.address], players[place.client])
        )
        self._places.remove(surplus)
        surplus.task.cancel()

    def _give_turns(self) -> None:
        """Starts the searches that may begin, first those of whoever has had least of the solver lately."""
        used: Counter[str | Client] = Counter()
        for client, seconds in self._recent:
            used.update(dict.fromkeys((client.address, client), round(seconds * 1000)))
        for place in sorted(self._places, key=lambda place: (used[place.client.address], used[place.client])):
            if place.call and not place.call.done() and (turn := self._turn_for(place)):
                place.turn = turn
                place.call.set_result(turn)

    def _turn_for(self, place: Place) -> Turn | None:
        in_rooms = [other.client for other in self._places if other.turn == "room"]
        if (
            in_rooms.count(place.client) < self._rooms_each
            and sum(client.address == place.client.address for client in in_rooms) <= self._rooms_each
            and len(in_rooms) < self._rooms
        ):
            return "room"
        may_try = not place.has_tried and all(other.turn != "brief try" for other in self._places)
        return "brief try" if may_try else None
