"""Single-use links that carry a player to another device."""

from datetime import datetime, timedelta

from sqlmodel import and_, col, delete, select, update

from app.rules.errors import NotFound
from app.store import aid, moderation, players, standings
from app.store.database import Records
from app.store.players import Player, hashed, new_token
from app.store.rows.games import FinishRow, GameRow
from app.store.rows.players import DeviceRow, PlayerRow, TransferRow

LIFETIME = timedelta(minutes=10)

_UNDER_WAY = and_(GameRow.revision > 0, col(GameRow.finish_id).is_(None))


def issue(records: Records, player: Player, now: datetime) -> str:
    """The token for a new link, which replaces the player's earlier one."""
    token = new_token()
    records.exec(delete(TransferRow).filter_by(player_id=player.id))
    records.insert(TransferRow(token_hash=hashed(token), player_id=player.id, expires_at=now + LIFETIME))
    return token


def owner(records: Records, token: str, now: datetime) -> Player:
    is_good = and_(TransferRow.token_hash == hashed(token), TransferRow.expires_at > now)
    if row := records.exec(select(PlayerRow).join(TransferRow).where(is_good).with_for_update()).first():
        return Player.of(row)
    raise NotFound(
        "This transfer link has been used, has expired or was cut short. "
        "Make a new one under My page on the first device."
    )


def redeem(records: Records, token: str, here: Player | None, now: datetime) -> str:
    """Joins this device, and any games on it, to the link's player. Gives the device's new cookie token."""
    player = owner(records, token, now)
    records.exec(delete(TransferRow).filter_by(player_id=player.id))
    if here and here.id != player.id:
        _merge(records, here, player)
    return players.add_device(records, player)


def _merge(records: Records, source: Player, target: Player) -> None:
    for kind in (DeviceRow, GameRow, FinishRow):
        records.exec(update(kind).filter_by(player_id=source.id).values(player_id=target.id))
    aid.share_help(records, source, target)
    _supersede_doubles(records, target)
    if source.hidden or target.hidden:
        moderation.set_hidden(records, target, True)
    else:
        standings.hand_over(records, source, target)
    players.erase(records, source)


def _supersede_doubles(records: Records, player: Player) -> None:
    """Where both devices played a deal, its link opens a game under way, and the last touched."""
    query = select(GameRow.id, GameRow.rules, GameRow.deal, GameRow.cards).filter_by(
        player_id=player.id, superseded=False
    )
    seen = set()
    for game_id, *deal in records.exec(
        query.order_by(_UNDER_WAY.desc(), col(GameRow.touched_at).desc())
    ).all():
        if tuple(deal) in seen:
            records.exec(update(GameRow).filter_by(id=game_id).values(superseded=True))
        seen.add(tuple(deal))
