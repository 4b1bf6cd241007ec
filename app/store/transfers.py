"""Single-use links that carry a player to another device."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, and_, case, delete, exists, insert, literal, select, update

from app.rules.errors import NotFound
from app.rules.rule_sets import RULE_SETS
from app.store import boards, moderation, players
from app.store.database import upsert
from app.store.players import SELECT_PLAYERS, Player, hashed, new_token
from app.store.tables import DEVICES, FINISHES, GAMES, HELPS, PLAYERS, TRANSFERS, Aid

LIFETIME = timedelta(minutes=10)

_UNDER_WAY = and_(GAMES.c.revision > 0, GAMES.c.finish_id.is_(None))


def issue(connection: Connection, player: Player, now: datetime) -> str:
    """The token for a new link, which replaces the player's earlier one."""
    token = new_token()
    connection.execute(delete(TRANSFERS).where(TRANSFERS.c.player_id == player.id))
    row = {"token_hash": hashed(token), "player_id": player.id, "expires_at": now + LIFETIME}
    connection.execute(insert(TRANSFERS), row)
    return token


def owner(connection: Connection, token: str, now: datetime) -> Player:
    query = SELECT_PLAYERS.join(TRANSFERS).where(
        TRANSFERS.c.token_hash == hashed(token), TRANSFERS.c.expires_at > now
    )
    if row := connection.execute(query.with_for_update(of=[PLAYERS, TRANSFERS])).first():
        return Player(*row)
    raise NotFound(
        "This transfer link has been used, has expired or was cut short. "
        "Make a new one under My page on the first device."
    )


def redeem(connection: Connection, token: str, here: Player | None, now: datetime) -> str:
    """Joins this device, and any games on it, to the link's player. Gives the device's new cookie token."""
    player = owner(connection, token, now)
    connection.execute(delete(TRANSFERS).where(TRANSFERS.c.player_id == player.id))
    if here and here.id != player.id:
        _merge(connection, here, player)
    return players.add_device(connection, player)


def _merge(connection: Connection, source: Player, target: Player) -> None:
    for table in (DEVICES, GAMES, FINISHES):
        connection.execute(update(table).where(table.c.player_id == source.id).values(player_id=target.id))
    _share_help(connection, source, target)
    _supersede_doubles(connection, target)
    if source.hidden or target.hidden:
        moderation.set_hidden(connection, target, True)
    else:
        boards.hand_over(connection, source, target)
    players.erase(connection, source)


def _share_help(connection: Connection, source: Player, target: Player) -> None:
    """Help had on either device now holds on both."""
    helps = select(literal(target.id), HELPS.c.family, HELPS.c.cards).where(HELPS.c.player_id == source.id)
    copy = upsert(connection.dialect.name, HELPS).from_select(HELPS.c.keys(), helps)
    connection.execute(copy.on_conflict_do_nothing())
    family = case({name: rules.family.name for name, rules in RULE_SETS.items()}, value=GAMES.c.rules)
    helped = exists().where(
        HELPS.c.player_id == target.id, HELPS.c.family == family, HELPS.c.cards == GAMES.c.cards
    )
    connection.execute(update(GAMES).where(GAMES.c.player_id == target.id, helped).values(aid=Aid.SOLVER))


def _supersede_doubles(connection: Connection, player: Player) -> None:
    """Where both devices played a deal, its link opens an attempt under way, and the last touched."""
    query = select(GAMES.c.id, GAMES.c.rules, GAMES.c.deal, GAMES.c.cards).where(
        GAMES.c.player_id == player.id, ~GAMES.c.superseded
    )
    seen = set()
    for game_id, *deal in connection.execute(
        query.order_by(_UNDER_WAY.desc(), GAMES.c.touched_at.desc())
    ).all():
        if tuple(deal) in seen:
            connection.execute(update(GAMES).where(GAMES.c.id == game_id).values(superseded=True))
        seen.add(tuple(deal))
