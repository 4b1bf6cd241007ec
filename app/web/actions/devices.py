"""The links that bring a player to another device, or back."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.rules.errors import NotFound
from app.store import players, transfers
from app.store.database import Records
from app.store.players import Player
from app.store.transfers import Claim, Kind
from app.web.actions.account import see_off
from app.web.visit import Visit


def issue_link(visit: Visit, kind: Kind) -> None:
    with _writing(visit) as (records, player, cookie):
        transfers.issue(records, player, visit.now, cookie, kind)


def ensure_recovery_link(visit: Visit) -> None:
    """An old page's button must not undo a link that has been saved since."""
    with _writing(visit) as (records, player, cookie):
        if not transfers.current(records, player, visit.now, cookie, "recovery"):
            transfers.issue(records, player, visit.now, cookie, "recovery")


def revoke_recovery_link(visit: Visit) -> None:
    with _writing(visit) as (records, player, _):
        transfers.revoke(records, player, "recovery")


def forget_other_devices(visit: Visit) -> bool:
    """Says whether there were any. Their links go too, or they would be a way back in."""
    with _writing(visit) as (records, player, cookie):
        if not players.has_other_devices(records, player):
            return False
        players.forget_other_devices(records, player, cookie)
        transfers.revoke(records, player, "transfer")
        transfers.issue(records, player, visit.now, cookie, "recovery")
        return True


def use_link(visit: Visit, claim: Claim) -> None:
    with visit.site.database.writing() as records:
        if not players.id_of_device(records, claim.cookie):
            visit.spend("new players")  # A recovery link could otherwise add devices without end.
        arrival = transfers.redeem(records, claim, visit.now)
    visit.set_cookie(arrival.cookie)
    if arrival.leaving:
        see_off(visit, arrival.leaving)


@contextmanager
def _writing(visit: Visit) -> Iterator[tuple[Records, Player, str]]:
    with visit.writing() as (records, player):
        if not (player and visit.token):
            raise NotFound("There is nothing to carry over yet. Play a game or choose a name first.")
        yield records, player, visit.token
