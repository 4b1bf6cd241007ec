"""Players, and the cookies by which we know them."""

import hashlib
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from sqlalchemy import ColumnElement, inspect
from sqlmodel import and_, bindparam, col, delete, select, update

from app.engine.errors import Stale
from app.engine.sentence import Sentence
from app.platform.database import batches
from app.platform.database.connection import Outage, Records, upsert
from app.platform.database.rows import AnyRow, new_id
from app.play.players.names import generated_name
from app.play.players.rows import DeviceRow, PlayerRow


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    hidden: bool  # An operator has hidden them from other players.
    presses: str = field(default="", compare=False, repr=False)
    has_own_name: bool = field(default=False, compare=False)
    language: str | None = field(default=None, compare=False)

    @classmethod
    def of(cls, row: PlayerRow | AnyRow) -> Self:
        return cls(row.id, row.name, row.hidden, row.presses, row.has_own_name, row.language)


class Merging(Outage):
    """During a merge, neither player's games are shown or played on."""

    def __init__(self) -> None:
        super().__init__("two players are still being merged")
        self.why = Sentence(
            "The games of your two devices are being brought together. Try again in a moment."
        )


_TIME_TO_RETRY = timedelta(hours=1)

HIDDEN = select(PlayerRow.id).filter_by(hidden=True).correlate(None)
IS_ERASED = and_(col(PlayerRow.left_at).is_not(None), col(PlayerRow.merging_with).is_(None))

IS_PRESENT = and_(col(PlayerRow.left_at).is_(None), col(PlayerRow.merging_with).is_(None))

_BY_TOKEN = select(PlayerRow).join(DeviceRow).where(DeviceRow.token_hash == bindparam("token_hash"))
# A stronger lock would also hold up others whose rows merely refer to the player.
_LOCK_BY_TOKEN = _BY_TOKEN.with_for_update(of=PlayerRow, key_share=True)
_BY_TOKENS = (
    select(PlayerRow, DeviceRow.token_hash)
    .join_from(PlayerRow, DeviceRow)
    .where(col(DeviceRow.token_hash).in_(bindparam("hashes")), ~IS_ERASED)
)
_LOCK_ALL = _BY_TOKENS.where(IS_PRESENT).order_by(PlayerRow.id).with_for_update(of=PlayerRow, key_share=True)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def mark_of(secret: str) -> str:
    """A short stand-in for a secret, which does not give it away."""
    return hashed(secret)[:16] if secret else ""


def find(records: Records, token: str | None, *, lock: bool = False) -> Player | None:
    """The player of a cookie's token. Every write asks for the `lock`, so that writes take turns."""
    if token is None:
        return None
    device = {"token_hash": hashed(token)}
    row = records.core.execute(_LOCK_BY_TOKEN if lock else _BY_TOKEN, device).first()
    # While we waited for the lock, a merge may have given the device to another player.
    while lock and row is None and records.core.execute(_BY_TOKEN, device).first():
        row = records.core.execute(_LOCK_BY_TOKEN, device).first()
    return _present(row) if row else None


def lock_all(records: Records, tokens: Sequence[str | None]) -> list[Player | None]:
    """Locks the player of each token. Gives None for one who is unknown, being deleted or being merged."""
    hashes = [hashed(token or "") for token in tokens]
    rows = records.core.execute(_LOCK_ALL, {"hashes": hashes}).all()
    found = {row.token_hash: Player.of(row) for row in rows}
    return [found.get(token_hash) for token_hash in hashes]


def _present(row: PlayerRow | AnyRow) -> Player | None:
    """The row's player, or None if they are being deleted. Raises Merging during a merge."""
    if row.merging_with:
        raise Merging
    return None if row.left_at else Player.of(row)


def lock(records: Records, *player_ids: str) -> dict[str, PlayerRow]:
    """Locks those who exist, always in one order, so that two who want the same pair cannot deadlock."""
    query = select(PlayerRow).where(col(PlayerRow.id).in_(player_ids)).order_by(PlayerRow.id)
    return {row.id: row for row in records.exec(query.with_for_update(key_share=True))}


def lock_one(records: Records, player_id: str) -> Player | None:
    """As `find` with its lock, but by the player's id."""
    row = lock(records, player_id).get(player_id)
    return _present(row) if row else None


def by_token(records: Records, tokens: Sequence[str]) -> dict[str, Player]:
    """The players of those tokens that we know, in the order given."""
    hashes = {hashed(token): token for token in tokens}
    rows = records.exec(_BY_TOKENS, params={"hashes": list(hashes)})
    found = {token_hash: Player.of(row) for row, token_hash in rows}
    return {token: found[token_hash] for token_hash, token in hashes.items() if token_hash in found}


def tokens_of(records: Records, player_id: str, tokens: Sequence[str]) -> list[str]:
    """Those of a browser's tokens that are this player's. After a merge there may be several."""
    return [token for token, holder in by_token(records, tokens).items() if holder.id == player_id]


def id_of_device(records: Records, token: str | None) -> str | None:
    return records.exec(select(DeviceRow.player_id).filter_by(token_hash=hashed(token or ""))).first()


def create(
    records: Records, now: datetime, press: str = "", language: str | None = None
) -> tuple[Player, str]:
    """A new player, and the token for their cookie. A press that has made a player gives the same one."""
    new = PlayerRow(
        id=new_id(),
        name=generated_name(),
        hidden=False,
        created_at=now,
        first_press=press or None,
        language=language,
    )
    records.exec(upsert(records.dialect, PlayerRow).values(new.model_dump()).on_conflict_do_nothing())
    row = records.exec(select(PlayerRow).filter_by(first_press=press)).one() if press else new
    # Sending the first press again gives a cookie, so it works only soon, and before any other press.
    if row.presses not in ("", press) or row.left_at or row.created_at < now - _TIME_TO_RETRY:
        raise Stale(Sentence("That was sent once before, so nothing was changed."))
    return Player.of(row), add_device(records, Player.of(row))


def add_device(records: Records, player: Player) -> str:
    token = new_token()
    records.insert(DeviceRow(token_hash=hashed(token), player_id=player.id))
    return token


def has_other_devices(records: Records, player: Player, tokens: Collection[str]) -> bool:
    """Whether any browser but the one that holds `tokens` plays as this player."""
    others = select(DeviceRow).filter_by(player_id=player.id).where(~_is_among(tokens))
    return records.exec(others.limit(1)).first() is not None


def forget_device(records: Records, tokens: Collection[str]) -> None:
    records.exec(delete(DeviceRow).where(_is_among(tokens)))


def forget_other_devices(records: Records, player: Player, token: str) -> bool:
    """Signs out a batch of the player's other browsers. Says whether it was the last."""
    device = inspect(DeviceRow).c
    some = batches.some_keys(device.player_id, player.id).where(device.token_hash != hashed(token))
    gone = records.exec(delete(DeviceRow).where(device.token_hash.in_(some)))
    return gone.rowcount < batches.ROWS_AT_A_TIME


def rename(records: Records, player: Player, name: str, *, is_own: bool = True) -> Player:
    records.exec(update(PlayerRow).filter_by(id=player.id).values(name=name, has_own_name=is_own))
    return replace(player, name=name, has_own_name=is_own)


def set_language(records: Records, player: Player, tag: str) -> None:
    records.exec(update(PlayerRow).filter_by(id=player.id).values(language=tag))


def erase(records: Records, player: Player) -> None:
    """Deletes the player and all that is theirs, at once. `app.site.account.erasing` does it in batches."""
    records.exec(delete(PlayerRow).filter_by(id=player.id))


def _is_among(tokens: Collection[str]) -> ColumnElement[bool]:
    return col(DeviceRow.token_hash).in_([hashed(token) for token in tokens])
