"""Making, joining and running clubs."""

import re
from contextlib import suppress
from urllib.parse import unquote

from app.engine.errors import NotFound
from app.features.clubs import store
from app.features.clubs.store import Club, Page
from app.play.players.names import read_name
from app.play.players.store import Player
from app.play.visit import Visit
from app.site.account.actions import writing_for

_SECRET = re.compile(r"(?<![\w=-])[0-9a-f]{32}(?!\w)")  # After "=" it would be a chat's own mark.


def create(visit: Visit, text: str) -> Club:
    name = read_name(text)
    with visit.writing_as_player() as (records, player):
        return store.create(records, player, name, visit.now)


def create_once(visit: Visit, text: str) -> Club:
    """A form that is sent again leads to the club that it made."""
    name = read_name(text)
    with visit.writing_as_player() as (records, player):
        return store.founded(records, player, name) or store.create(records, player, name, visit.now)


def get(visit: Visit, club_id: str) -> tuple[Club, Player]:
    with visit.reading() as (records, player):
        club = store.get(records, player, club_id)
    assert player, "only a player is in a club"
    return club, player


def theirs(visit: Visit, after: str) -> tuple[Page, Player | None]:
    with visit.reading() as (records, player):
        return store.page_of(records, player, after) if player else Page([], None), player


def inviting(visit: Visit, invitation: str) -> tuple[Club, Player | None]:
    with visit.reading() as (records, player):
        return store.inviting(records, _secret_in(invitation)), player


def join(visit: Visit, invitation: str) -> Club:
    with visit.writing_as_player() as (records, player):
        return store.join(records, player, _secret_in(invitation), visit.now)


def leave(visit: Visit, club_id: str) -> None:
    with visit.writing() as (records, player):
        store.leave(records, player, club_id)


def leave_once(visit: Visit, club_id: str, player_id: str) -> None:
    """A second tap is no fault. A browser that has been signed out is told, since its player has not left."""
    with writing_for(visit, player_id) as (records, player, _), suppress(NotFound):
        store.leave(records, player, club_id)


def remove(visit: Visit, club_id: str, player_id: str) -> bool:
    with visit.writing() as (records, player):
        return store.remove(records, player, club_id, player_id)


def renew_invite(visit: Visit, club_id: str) -> None:
    with visit.writing() as (records, player):
        store.renew_invite(records, player, club_id)


def _secret_in(invitation: str) -> str:
    """The secret alone, or either form of its link as a chat leaves it."""
    found = _SECRET.search(unquote(invitation).lower())
    return found[0] if found else ""
