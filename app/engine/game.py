"""A game is a deck and a list of moves. Everything else is replayed from those."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from propcache import cached_property

from app.engine.cards import Deck
from app.engine.deals import numbered_deck
from app.engine.errors import IllegalMove, Unreadable
from app.engine.family import Family, Outcome
from app.engine.position import Move, Position
from app.engine.purpose import FREE, Purpose
from app.engine.reading.notation import read_cards, read_move
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence


@dataclass(frozen=True)
class Deal:
    """Cards under a rule set. Typed cards have no number."""

    rules: RuleSet
    deck: Deck
    number: int | None = None

    @classmethod
    def numbered(cls, rules: RuleSet, number: int) -> Self:
        return cls(rules, numbered_deck(number, rules.family.deck), number)

    @classmethod
    def typed(cls, rules: RuleSet, text: str) -> Self:
        return cls(rules, rules.check_deck(read_cards(text)))


@dataclass(frozen=True)
class Game:
    deal: Deal
    moves: tuple[Move, ...] = ()
    undone: tuple[Move, ...] = ()  # The next to redo comes first.
    purpose: Purpose = FREE
    strategy: str | None = None  # The player's marked strategy. The table shows it, and the coach uses it.
    is_sealed: bool = False  # Its number and the coach are withheld, as in a strict game under way.
    # Those marked before `strategy`, each with how many moves had been made when it was replaced.
    past_strategies: tuple[tuple[int, str | None], ...] = ()

    @cached_property
    def position(self) -> Position:
        return self.position_after(len(self.moves))

    @cached_property
    def family(self) -> Family:
        return self.deal.rules.family

    @cached_property
    def outcome(self) -> Outcome:
        return self.position.outcome

    @property
    def just_turned_up(self) -> Deck:
        """The cards that the last move brought into view."""
        if not (self.moves and self.deal.rules.hides_cards):
            return ()
        new = self.position.table.face_up - self.position_after(len(self.moves) - 1).table.face_up
        return tuple(sorted(new, key=self.deal.deck.index))

    @property
    def unseen(self) -> Deck:
        """The cards that have not yet been in view, in the stock or face down, sorted by name."""
        if not self.deal.rules.hides_cards:
            return ()
        seen = (self.position_after(made).table.face_up for made in range(len(self.moves) + 1))
        return tuple(sorted(set(self.deal.deck).difference(*seen)))

    def position_after(self, move_count: int) -> Position:
        return _replay(self.deal.rules, self.deal.deck, self.moves[:move_count])

    def at(self, made: int) -> Self:
        """The game after so many moves, with the strategy under which the next move was made."""
        strategy = next((past for until, past in self.past_strategies if made < until), self.strategy)
        return replace(self, moves=self.moves[:made], undone=(), strategy=strategy, past_strategies=())

    def with_strategy(self, strategy: str | None) -> Self:
        """Marks a strategy for the moves to come. Those already made keep theirs."""
        past = (*self.past_strategies, (len(self.moves), self.strategy))
        return replace(self, strategy=strategy)._with_past(past)

    @property
    def past_strategies_text(self) -> str:
        """For a column or an address. "3-.15-T" means no strategy up to move 3, and then T up to move 15."""
        return ".".join(f"{until}-{past or ''}" for until, past in self.past_strategies)

    def with_past_strategies(self, text: str) -> Self:
        if not (text or self.past_strategies):
            return self
        if not re.fullmatch(r"([0-9]{1,3}-\w*(\.|\Z))*", text):
            raise Unreadable(Sentence("The list of earlier strategies cannot be read."))
        pairs = (part.split("-") for part in text.split(".") if part)
        return self._with_past((int(until), self.deal.rules.strategies.read(past)) for until, past in pairs)

    def _with_past(self, past: Iterable[tuple[int, str | None]]) -> Self:
        """Keeps only the strategies under which one of the moves was made."""
        kept: dict[int, str | None] = {}
        for until, strategy in past:
            if (until := min(until, len(self.moves))) > max(kept, default=0):
                kept[until] = strategy
        return replace(self, past_strategies=tuple(kept.items()))

    def play(self, text: str) -> Self:
        move = self.position.as_listed(read_move(text))
        _replay(self.deal.rules, self.deal.deck, (*self.moves, move))  # Raises if it is illegal.
        undone = self.undone[1:] if self.undone[:1] == (move,) else ()
        return replace(self, moves=(*self.moves, move), undone=undone)

    def redo(self) -> Self:
        if not self.undone:
            raise IllegalMove(Reason("nothing_to_redo"))
        return self.play(self.undone[0])

    def undo(self, to: int | None = None) -> Self:
        """Takes back the last move, or all but the first `to` moves."""
        move_count = len(self.moves) - 1 if to is None else to
        if not 0 <= move_count < len(self.moves):
            raise IllegalMove(Reason("nothing_to_undo"))
        earlier = replace(self, moves=self.moves[:move_count], undone=self.moves[move_count:] + self.undone)
        return earlier._with_past(self.past_strategies)


Step = Callable[[Game], Game]


# Each request replays its game. With this cache, only the last move has to be played.
@lru_cache(maxsize=2048)
def _replay(rules: RuleSet, deck: Deck, moves: tuple[Move, ...]) -> Position:
    return _replay(rules, deck, moves[:-1]).after(moves[-1]) if moves else rules.start(deck)
