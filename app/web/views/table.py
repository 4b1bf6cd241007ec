"""A position as the player may see it. Table templates get only this, so they cannot leak the stock."""

from collections import defaultdict

from markupsafe import Markup

from app.rules.cards import FULL_DECK, Card
from app.rules.position import Move, Position, move_ends
from app.web.views.cards import CLASSES, SPOKEN


class TableView:
    """`shown_move` is marked on the table. `picked` is the selection of a player who has no scripts."""

    def __init__(
        self, position: Position, *, playable: bool, shown_move: Move | None = None, picked: str = ""
    ) -> None:
        self.table = position.table
        self.playable = playable and bool(position.moves)
        self.marks = dict(zip(move_ends(shown_move), (" from", " to"), strict=True)) if shown_move else {}
        self._targets = _targets_by_card(position)
        self.picked = picked if picked in FULL_DECK else ""

    def is_target(self, place: str) -> bool:
        return any(place in targets for targets in self._targets.values())

    def move_to(self, target: str) -> Move | None:
        """The picked card's move to a card or a pile number, if it has one."""
        return f"{self.picked}-{target}" if target in self._targets.get(self.picked, ()) else None

    def free_card(self, card: Card, place: str, depth: int = 1, is_block: bool = False) -> Markup:
        classes, label, face = self._look(card, place, is_block)
        if depth > 1:
            classes += " deep" if depth < 5 else " deep deeper"
            label += f", {depth} cards"
            face += f'<small aria-hidden="true">{depth}</small>'
        common = f'id="c{card}" data-card="{card}"'
        if not self.playable:
            return Markup(f'<span {common} class="{classes}" role="img" aria-label="{label}">{face}</span>')
        if targets := self._targets.get(card):
            common += f' data-targets="{" ".join(targets).strip()}"'
            label += f", goes {' or '.join(map(_spoken_target, targets))}"
        if self.picked:
            classes += " selected" if card == self.picked else " target" if self.move_to(card) else ""
        action = self._action(card, targets or [])
        return Markup(f'<button {common} class="{classes}" {action} aria-label="{label}">{face}</button>')

    def covered_card(self, card: Card, place: str, is_block: bool = False) -> Markup:
        classes, label, face = self._look(card, place, is_block)
        return Markup(f'<span id="c{card}" class="{classes}" role="img" aria-label="{label}">{face}</span>')

    def _look(self, card: Card, place: str, is_block: bool) -> tuple[str, str, str]:
        classes, label = CLASSES[card] + self.marks.get(card, ""), f"{SPOKEN[card]}, {place}"
        if is_block:
            return f"{classes} block", f"{label}, on its own partner", "<i></i>"
        return classes, label, "<i></i>"

    def _action(self, card: Card, targets: list[str]) -> str:
        """What pressing the card submits when there are no scripts."""
        if "" in targets:
            return f'name="move" value="{card}" data-move="{card}"'
        if self.picked and (move := self.move_to(card)):
            return f'name="move" value="{move}"'
        return f'name="pick" value="{"" if card == self.picked else card}"'


def _targets_by_card(position: Position) -> dict[Card, list[str]]:
    """Where each card may go: onto a card, into a pile by its number, or "" for away by itself."""
    targets = defaultdict(list)
    for move in position.moves:
        card, target = move_ends(move)
        targets[card].append(target)
        if target in SPOKEN and position.as_listed(f"{target}-{card}") == move:
            targets[target].append(card)
    return targets


def _spoken_target(target: str) -> str:
    if target in SPOKEN:
        return f"onto {SPOKEN[target]}"
    return f"into pile {target}" if target else "alone"
