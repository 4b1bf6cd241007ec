"""Links that let another browser play as a player: transfer links, used once, and recovery links.

Only a link's hash is stored. Its token comes from the cookie of the browser that made it, so that browser,
and nobody who merely has the database, can show it again.
"""

import base64
import hmac
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, delete, func, or_, select, update

from app.engine.errors import NotFound
from app.engine.sentence import Sentence
from app.features.devices.rows import TransferRow
from app.platform.database.connection import Records
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_ERASED, Player, hashed, new_token

Kind = Literal["transfer", "recovery"]
BeginMerge = Callable[[Records, PlayerRow, PlayerRow, str, datetime], str]

LIFETIME = timedelta(minutes=10)

_EXPIRY = col(TransferRow.expires_at)
_REDEEMING_LOCK = int.from_bytes(b"Transfer")
_DEAD = Sentence(
    "This link has been used, has expired, was revoked or was cut short. "
    "Make a new one under My page, on a device that has your games."
)


class Links(NamedTuple):
    """A player's links of one kind, as one browser sees them. There may be several, such as after a merge."""

    working: Sequence[TransferRow]
    in_history: list[str]  # The hashes of those that have been opened in this browser.
    secret: str | None  # Of one that this browser made, since no other browser can show it.
    has_other_devices: bool
    is_secret_in_history: bool

    @property
    def outlast_signing_out(self) -> bool:
        """Whether a link will still work after signing out, which revokes those in the browser's history."""
        return bool(self.secret and not self.is_secret_in_history if self.in_history else self.working)

    @property
    def allow_signing_out(self) -> bool:
        return self.outlast_signing_out or (self.has_other_devices and not self.in_history)


class Claim(NamedTuple):
    """A browser's request to use a link."""

    token: str
    cookie: str | None = None
    tap: str = ""  # A secret in the form. It lets a double tap succeed twice, before there is a cookie.
    keeps_own_name: bool = False


class Arrival(NamedTuple):
    cookie: str
    leaving: str | None = None  # The id of the player who is being merged away, if any.


def replace(records: Records, player: Player, now: datetime, cookie: str, kind: Kind) -> None:
    revoke(records, player, kind)
    issue(records, player, now, cookie, kind)


def issue(
    records: Records, player: Player, now: datetime, cookie: str | None = None, kind: Kind = "transfer"
) -> str:
    """Gives the secret of a new link."""
    salt, expires_at = new_token(), now + LIFETIME if kind == "transfer" else None
    token = _token_from(cookie, salt) if cookie else new_token()
    records.insert(
        TransferRow(token_hash=hashed(token), player_id=player.id, expires_at=expires_at, salt=salt)
    )
    return token


def revoke(records: Records, player: Player, kind: Kind, only: list[str] | None = None) -> None:
    theirs = delete(TransferRow).where(_theirs(player, kind))
    records.exec(theirs if only is None else theirs.where(col(TransferRow.token_hash).in_(only)))


def links(
    records: Records, player: Player, kind: Kind, now: datetime, cookies: list[str], opened: list[str]
) -> Links:
    """`opened` has the marks of the links that the browser has signed in by."""
    working = records.exec(select(TransferRow).where(_theirs(player, kind), is_usable(now))).all()
    in_history = [row.token_hash for row in working if row.token_hash.startswith(tuple(opened))]
    guesses = ((_token_from(cookies[0], row.salt or ""), row) for row in working)
    made_here = {
        secret: row.token_hash in in_history for secret, row in guesses if hashed(secret) == row.token_hash
    }
    secret = min(made_here, key=made_here.__getitem__, default=None)
    has_other_devices = players.has_other_devices(records, player, cookies)
    return Links(working, in_history, secret, has_other_devices, made_here.get(secret or "", False))


def is_usable(now: datetime) -> ColumnElement[bool]:
    return and_(_is_in_date(now), col(TransferRow.used_by).is_(None))


def owner(records: Records, claim: Claim, now: datetime) -> Player:
    """The link's player. A used link still works in the browser that used it, for Back and reload."""
    return Player.of(_owner(records, claim, now))


def redeem(records: Records, claim: Claim, now: datetime, merge: BeginMerge) -> Arrival:
    """Joins this browser, and any games on it, to the link's player. No player may be locked beforehand."""
    if records.dialect == "postgresql":
        # One at a time, so that no other can change whose a link or a device is while we lock them.
        records.exec(select(func.pg_advisory_xact_lock(_REDEEMING_LOCK)))
    owner_id, here_id = _owner(records, claim, now).id, players.id_of_device(records, claim.cookie)
    if claim.cookie and here_id == owner_id:
        return Arrival(claim.cookie)
    locked = players.lock(records, owner_id, here_id or owner_id)
    # Either may have been deleted, revoked or signed out while we waited.
    there, here = _owner(records, claim, now), locked.get(players.id_of_device(records, claim.cookie) or "")
    if any(row.merging_with for row in locked.values()):
        raise players.Merging
    spent = update(TransferRow).filter_by(token_hash=hashed(claim.token)).where(_EXPIRY.is_not(None))
    records.exec(spent.values(used_by=hashed(claim.tap or new_token())))
    if not (here and claim.cookie) or here.left_at:
        return Arrival(players.add_device(records, Player.of(there)))
    name = here.name if claim.keeps_own_name else usual_name(Player.of(there), Player.of(here))
    return Arrival(claim.cookie, merge(records, there, here, name, now))


def usual_name(there: Player, here: Player) -> str:
    """The name to keep: that of the link's player, unless it is generated and this browser's is not."""
    return here.name if here.has_own_name and not there.has_own_name else there.name


def _owner(records: Records, claim: Claim, now: datetime) -> PlayerRow:
    is_theirs = or_(
        col(TransferRow.used_by).is_(None),
        TransferRow.used_by == hashed(claim.tap),
        TransferRow.player_id == (players.id_of_device(records, claim.cookie) or ""),
    )
    query = select(PlayerRow).join(TransferRow).where(TransferRow.token_hash == hashed(claim.token))
    if row := records.exec(query.where(_is_in_date(now), is_theirs, ~IS_ERASED)).first():
        return row
    raise NotFound(_DEAD)


def _is_in_date(now: datetime) -> ColumnElement[bool]:
    return or_(_EXPIRY.is_(None), now < _EXPIRY)


def _theirs(player: Player, kind: Kind) -> ColumnElement[bool]:
    is_of_kind = _EXPIRY.is_(None) if kind == "recovery" else _EXPIRY.is_not(None)
    return and_(TransferRow.player_id == player.id, is_of_kind)


def _token_from(cookie: str, salt: str) -> str:
    digest = hmac.digest(cookie.encode(), salt.encode(), "sha256")
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")
