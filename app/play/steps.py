"""The steps that devices ask for in saved games: one alone, or many with a few statements for all."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from app.engine.errors import Refusal
from app.engine.game import Step
from app.platform.database.connection import Records
from app.play import store
from app.play.hooks import Hooks
from app.play.players import store as players
from app.play.players.store import Player
from app.play.purposes import terms_of
from app.play.store import SavedGame


class QueuedStep(NamedTuple):
    token: str | None
    game_id: str
    revision: int
    step: Step
    now: datetime
    zone: tzinfo
    press: str = ""


def take(records: Records, hooks: Hooks, queued: QueuedStep) -> SavedGame:
    player = players.find(records, queued.token, lock=True)
    stored = store.get(records, player, queued.game_id)
    assert player, "only a player has games"
    game = _stepped(records, hooks, player, stored, queued)
    store.save(records, [(stored, game, queued.now)])
    return game


def take_all(records: Records, hooks: Hooks, batch: Sequence[QueuedStep]) -> list[SavedGame | Refusal]:
    """Takes the steps together, each faring as it would alone. A step refuses only before it writes."""
    owners = players.lock_all(records, [queued.token for queued in batch])
    saved = store.among(records, [queued.game_id for queued in batch])
    steps_by = Counter(owners)
    outcomes: dict[int, SavedGame | Refusal] = {}
    changes = []
    for place, (queued, player) in enumerate(zip(batch, owners, strict=True)):
        # A player's steps bear on one another, so if there are several they are taken singly below.
        if player and steps_by[player] == 1 and (stored := saved.get((player.id, queued.game_id))):
            game = outcomes[place] = _or_refusal(_stepped, records, hooks, player, stored, queued)
            if isinstance(game, SavedGame):
                changes.append((stored, game, queued.now))
    store.save(records, changes)
    return [
        outcomes.get(place) or _or_refusal(take, records, hooks, queued) for place, queued in enumerate(batch)
    ]


def _stepped(
    records: Records, hooks: Hooks, player: Player, game: SavedGame, queued: QueuedStep
) -> SavedGame:
    game = store.stepped(
        records, hooks, player, game, queued.revision, queued.step, queued.now, queued.press, queued.zone
    )
    if guide := terms_of(game).guide:
        guide.after_step(records, player, game)
    return game


def _or_refusal(act: Callable[..., SavedGame], *arguments: object) -> SavedGame | Refusal:
    try:
        return act(*arguments)
    except Refusal as refusal:
        return refusal
