"""The markup of the felt, where the cards lie.

A family's template draws from this alone, and so cannot leak the stock.
"""

from collections.abc import Container
from functools import cache, lru_cache

from markupsafe import Markup, escape

from app.engine.cards import FULL_DECK, Card
from app.engine.family import Family
from app.engine.game import Game
from app.engine.position import DEAL, Move, Position, move_ends
from app.engine.reason import Reason
from app.platform.web import card_markup
from app.platform.web.words import Voice, cards_named, spoken


class Felt:
    """The cards of one position. `picked` is the card that a player without scripts has selected."""

    def __init__(
        self,
        game: Game,
        *,
        playable: bool,
        shown_move: Move | None = None,
        better_move: Move | None = None,
        picked: str = "",
    ) -> None:
        position = game.position
        self._game = game
        self._voice, self._family = spoken(), game.family
        self.rules, self.deck_size = game.deal.rules, len(game.deal.deck)
        self.strategy = game.strategy
        self.is_live = playable  # As opposed to a frame of a playback.
        self.table = position.table
        self.playable = playable and not game.outcome.is_over
        self.marks = dict(zip(move_ends(shown_move), (" from", " to"), strict=True)) if shown_move else {}
        for end in move_ends(better_move) if better_move else ():
            self.marks[end] = f"{self.marks.get(end, '')} better"
        self._targets = _targets_by_card(position) if self.playable else {}
        self._picked = picked if self.playable and picked in FULL_DECK else ""
        if self._picked:
            self.marks = dict.fromkeys(self._targets.get(picked, ()), " target") | {picked: " selected"}

    def mark_also(self, strategy: str | None, reason: Reason | None = None) -> None:
        """Shows a strategy on the cards, and marks those that a reason names."""
        shown = self.rules.strategies.marks(self._game.position, strategy) if strategy else {}
        for card, mark in shown.items():
            self.marks[card] = self.marks.get(card, "") + mark
        for card in cards_named(reason, self._game.family) if reason else ():
            self.marks[card] = f"{self.marks.get(card, '')} noted"

    @property
    def depth_as_dealt(self) -> int:
        """The longest pile just after the last deal. Sizing by it keeps the layout steady between deals."""
        deals = [count for count, move in enumerate(self._game.moves, 1) if move == DEAL]
        tables = (self._game.position_after(count).table for count in reversed([0, *deals]))
        return max(map(len, next(table for table in tables if not table.reserve).piles))

    def row(self) -> Markup:
        """The top of each pile, as list items."""
        in_play = self._targets.keys() | self.marks.keys()
        items = [
            _item(pile[-1], self._free(pile[-1], "in_the_row", number, len(pile)))
            if pile[-1] in in_play or not self.playable
            else _idle_item(self._voice, self._family, pile[-1], number, len(pile))
            for number, pile in enumerate(self.table.piles, 1)
        ]
        return Markup("".join(items))

    def fan(self, number: int, locked: Container[Card] = ()) -> Markup:
        """All the cards of a pile."""
        *covered, top = self.table.piles[number - 1]
        beneath = [self._covered(card, card in locked) for card in covered]
        return Markup("".join(beneath) + self._free(top, "on_top", number, is_block=top in locked))

    def top(self, number: int) -> Markup:
        """Only the top card of a pile."""
        pile = self.table.piles[number - 1]
        return Markup(self._free(pile[-1], "on_top", number, len(pile)))

    def reserve(self) -> Markup:
        return Markup("".join(self._free(card, "in_the_reserve") for card in self.table.reserve))

    def last_discards(self) -> Markup:
        """Two, so that both cards of a pair have somewhere to glide to."""
        return Markup("".join(map(self._covered, self.table.discards[-2:])))

    def is_listed(self, move: Move) -> bool:
        return move in self._game.position.moves

    def is_target(self, place: str) -> bool:
        return any(place in targets for targets in self._targets.values())

    def move_to(self, target: str) -> Move | None:
        """The picked card's move to a card or a pile number, if it has one."""
        return f"{self._picked}-{target}" if target in self._targets.get(self._picked, ()) else None

    def _covered(self, card: Card, is_block: bool = False) -> str:
        return _covered_card(self._voice, self._family, card, is_block, self.marks.get(card, ""))

    def _free(self, card: Card, place: str, pile: int = 0, depth: int = 1, is_block: bool = False) -> str:
        targets = self._targets.get(card, ())
        if not self.playable:
            action = ""
        elif "" in targets:
            # One that could also go elsewhere is picked first.
            is_chosen = len(targets) == 1 or card == self._picked
            action = f'name="move" value="{card}"' if is_chosen else _picking(card)
            action += f' data-move="{card}"'
        elif self._picked and (move := self.move_to(card)):
            action = f'name="move" value="{move}"'
        else:
            action = _picking("" if card == self._picked else card)
        label = _label(self._voice, self._family, card, place, pile, is_block, targets)
        return card_markup.free(card, label, depth, is_block, self.marks.get(card, ""), targets, action)


@cache
def _covered_card(voice: Voice, family: Family, card: Card, is_block: bool, mark: str) -> str:
    return card_markup.covered(
        card, _label(voice, family, card, "is_covered", 0, is_block, ()), is_block, mark
    )


@lru_cache(maxsize=16384)
def _label(
    voice: Voice, family: Family, card: Card, place: str, pile: int, is_block: bool, targets: tuple[str, ...]
) -> str:
    """What a screen reader hears of a card: its name, where it lies, and where it can go."""
    clauses = [_clause(voice, family, "card_name", card), _clause(voice, family, place, pile)]
    if is_block:
        clauses.append(_clause(voice, family, "on_its_partner", 0))
    for target in targets:
        way = "goes_to_card" if target in FULL_DECK else "goes_to_pile" if target else "goes_alone"
        clauses.append(_clause(voice, family, way, target))
    return ", ".join(clauses)


@cache
def _clause(voice: Voice, family: Family, code: str, subject: str | int) -> str:
    return str(escape(voice.say(Reason(code, subject=subject), family)))


def _item(card: Card, markup: str) -> str:
    return f'<li id="p{card}">{markup}</li>'


@lru_cache(maxsize=16384)
def _idle_item(voice: Voice, family: Family, card: Card, number: int, depth: int) -> str:
    """Most of a row has no move and no mark, and so looks the same in every game."""
    label = _label(voice, family, card, "in_the_row", number, False, ())
    return _item(card, card_markup.free(card, label, depth, False, "", (), _picking(card)))


def _picking(card: Card) -> str:
    return f'form="picking" name="pick" value="{card}"'


def _targets_by_card(position: Position) -> dict[Card, tuple[str, ...]]:
    """Where each card may go: onto a card, into a pile by its number, or "" for away by itself."""
    targets: dict[Card, tuple[str, ...]] = {}
    for move in position.moves:
        card, target = move_ends(move)
        targets[card] = (*targets.get(card, ()), target)
        if target in FULL_DECK and position.as_listed(f"{target}-{card}") == move:
            targets[target] = (*targets.get(target, ()), card)
    return targets
