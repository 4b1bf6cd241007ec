"""The links that bring a player to another device, or back; switching players, and signing out."""

from app.engine.errors import NotFound
from app.features.devices import store
from app.features.devices.store import Claim, Kind
from app.platform.database.connection import Records
from app.play.players import store as players
from app.play.players.store import Player
from app.play.visit import Visit
from app.site.account.actions import see_off, writing_for


def issue_link(visit: Visit, player_id: str, kind: Kind) -> None:
    with writing_for(visit, player_id) as (records, player, cookie):
        store.issue(records, player, visit.now, cookie, kind)


def ensure_recovery_link(visit: Visit, player_id: str) -> None:
    """An old page's button must not undo a link that has been saved since."""
    with writing_for(visit, player_id) as (records, player, cookie):
        if not store.current(records, player, visit.now, cookie, "recovery"):
            store.issue(records, player, visit.now, cookie, "recovery")


def revoke_recovery_link(visit: Visit, player_id: str) -> None:
    with writing_for(visit, player_id) as (records, player, _):
        store.revoke(records, player, "recovery")


def forget_other_devices(visit: Visit, player_id: str) -> bool:
    """Says whether there were any. Their links go too, or they would be a way back in."""
    has_begun = False
    while True:
        with writing_for(visit, player_id) as (records, player, cookie):
            if not (has_begun or players.has_other_devices(records, player, visit.tokens)):
                return False
            has_begun = True
            if players.forget_other_devices(records, player, cookie):
                store.revoke(records, player, "transfer")
                store.issue(records, player, visit.now, cookie, "recovery")
                return True


def sign_out(visit: Visit, player_id: str) -> bool:
    """Says whether it did, which it does only if something else leads to the player's games."""
    with writing_for(visit, player_id) as (records, player, cookie):
        has_link = store.current(records, player, visit.now, cookie, "recovery")
        if not (has_link or players.has_other_devices(records, player, visit.tokens)):
            return False
        theirs = players.tokens_of(records, player, visit.tokens)
        players.forget_device(records, theirs)
        store.revoke(records, player, "transfer")  # A spent one still answers the tap that spent it.
    visit.drop_tokens(theirs)
    return True


def others_here(records: Records, visit: Visit, player: Player) -> list[Player]:
    """The other players whom this browser can switch to."""
    held = players.by_token(records, visit.tokens).values()
    return [other for other in dict.fromkeys(held) if other.id != player.id]


def switch(visit: Visit, player_id: str) -> None:
    with visit.site.database.reading() as records:
        token = _token_for(records, visit, player_id)
    if not token:
        raise NotFound("That player has been signed out of this browser.")
    visit.set_cookie(token)


def use_link(visit: Visit, claim: Claim, joining: str | None) -> None:
    """Plays as the link's player. This browser's is set aside, unless `joining` is their id, or empty."""
    with visit.site.database.writing() as records:
        if joining not in ("", players.id_of_device(records, visit.token)):
            owner = store.owner(records, claim, visit.now)
            claim = claim._replace(cookie=_token_for(records, visit, owner.id))
        if not players.id_of_device(records, claim.cookie):
            visit.spend("new players")  # A recovery link could otherwise add devices without end.
        arrival = store.redeem(records, claim, visit.now)
    visit.set_cookie(arrival.cookie)
    if arrival.leaving:
        see_off(visit, arrival.leaving)


def _token_for(records: Records, visit: Visit, player_id: str) -> str | None:
    held = players.by_token(records, visit.tokens)
    return next((token for token, player in held.items() if player.id == player_id), None)
