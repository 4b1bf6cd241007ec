"""Private groups. The founder is whoever has been in the club longest, so there always is one."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import col, delete, func, select, update
from sqlmodel.sql.expression import SelectOfScalar

from app.rules.errors import NotFound, Refusal
from app.store.database import Records
from app.store.players import Player
from app.store.rows import could_be_id, new_id
from app.store.rows.clubs import ClubRow, MemberRow
from app.store.rows.players import PlayerRow

MOST_MEMBERS = 50
MOST_CLUBS = 20


class LimitReached(Refusal):
    code = "limit_reached"


class FounderOnly(Refusal):
    code = "founder_only"


@dataclass(frozen=True)
class Member:
    player: Player
    seat: int
    joined_at: datetime


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    invite: str
    created_at: datetime
    members: tuple[Member, ...]  # In the order of joining.

    @property
    def founder(self) -> Player:
        return self.members[0].player

    @property
    def is_full(self) -> bool:
        return len(self.members) >= MOST_MEMBERS

    def member(self, player: Player | None) -> Member | None:
        return next((member for member in self.members if player and member.player.id == player.id), None)

    def is_run_by(self, player: Player) -> bool:
        return self.founder.id == player.id


def create(records: Records, player: Player, name: str, now: datetime) -> Club:
    _check_room_for_another(records, player)
    row = ClubRow(id=new_id(), name=name, invite=_new_invite(), created_at=now)
    records.insert(row)
    records.insert(MemberRow(club_id=row.id, player_id=player.id, seat=1, joined_at=now))
    return _club_from(records, row)


def get(records: Records, player: Player | None, club_id: str, *, lock: bool = False) -> Club:
    """Every change to a club locks it first, so that changes take turns."""
    club = _find(records, select(ClubRow).filter_by(id=club_id), lock) if could_be_id(club_id) else None
    if club is None or not club.member(player):
        raise NotFound("You are in no such club. To join one, ask any of its members for the invitation.")
    return club


def inviting(records: Records, invite: str, *, lock: bool = False) -> Club:
    club = _find(records, select(ClubRow).filter_by(invite=invite), lock) if could_be_id(invite) else None
    if club is None:
        raise NotFound("This invitation has been replaced, or was cut short. Ask a member for a new one.")
    return club


def all_of(records: Records, player: Player) -> list[Club]:
    return [_club_from(records, row) for row in records.exec(_theirs(player)).all()]


def names_of(records: Records, player: Player) -> list[tuple[str, str]]:
    """The id and name of each of their clubs."""
    return [(row.id, row.name) for row in records.exec(_theirs(player))]


def join(records: Records, player: Player, invite: str, now: datetime) -> Club:
    """Joining twice is joining once."""
    club = inviting(records, invite, lock=True)
    if club.member(player):
        return club
    if club.is_full:
        raise LimitReached(f"This club is full: a club can have {MOST_MEMBERS} members.")
    _check_room_for_another(records, player)
    seat = club.members[-1].seat + 1
    records.insert(MemberRow(club_id=club.id, player_id=player.id, seat=seat, joined_at=now))
    return get(records, player, club.id)


def leave(records: Records, player: Player | None, club_id: str) -> None:
    """A club ends with its last member."""
    club = get(records, player, club_id, lock=True)
    assert player, "only a player is in a club"
    if len(club.members) == 1:
        records.exec(delete(ClubRow).filter_by(id=club.id))
    else:
        records.exec(delete(MemberRow).filter_by(club_id=club.id, player_id=player.id))


def leave_all(records: Records, player: Player) -> None:
    theirs = select(MemberRow.club_id).filter_by(player_id=player.id).order_by(MemberRow.club_id)
    for club_id in records.exec(theirs).all():
        leave(records, player, club_id)


def remove(records: Records, founder: Player | None, club_id: str, player_id: str) -> None:
    """Renews the invitation too, since the one removed has seen it."""
    club = _run_by(records, founder, club_id)
    if any(member.player.id == player_id for member in club.members[1:]):
        records.exec(delete(MemberRow).filter_by(club_id=club.id, player_id=player_id))
        renew_invite(records, founder, club_id)


def renew_invite(records: Records, founder: Player | None, club_id: str) -> None:
    club = _run_by(records, founder, club_id)
    records.exec(update(ClubRow).filter_by(id=club.id).values(invite=_new_invite()))


def hand_over(records: Records, source: Player, target: Player) -> None:
    """The target keeps the clubs of both, even past the limit, and the earlier seat where both had one."""
    both, other = (source.id, target.id), aliased(MemberRow)
    earlier = select(other).where(
        other.club_id == MemberRow.club_id, col(other.player_id).in_(both), other.seat < MemberRow.seat
    )
    records.exec(delete(MemberRow).where(col(MemberRow.player_id).in_(both), earlier.exists()))
    records.exec(update(MemberRow).filter_by(player_id=source.id).values(player_id=target.id))


def exported(records: Records, player: Player) -> list[dict[str, Any]]:
    """Without the other members, or the invitation."""
    return [
        {"id": club.id, "name": club.name, "joined_at": member.joined_at, "founder": club.is_run_by(player)}
        for club in all_of(records, player)
        if (member := club.member(player))
    ]


def _theirs(player: Player) -> SelectOfScalar[ClubRow]:
    query = select(ClubRow).join(MemberRow).where(MemberRow.player_id == player.id)
    return query.order_by(col(MemberRow.joined_at), ClubRow.name)


def _new_invite() -> str:
    return secrets.token_hex(16)


def _run_by(records: Records, player: Player | None, club_id: str) -> Club:
    club = get(records, player, club_id, lock=True)
    if not (player and club.is_run_by(player)):
        raise FounderOnly("Only the club’s founder can do that.")
    return club


def _check_room_for_another(records: Records, player: Player) -> None:
    if records.exec(select(func.count()).where(MemberRow.player_id == player.id)).one() >= MOST_CLUBS:
        raise LimitReached(f"A player can be in {MOST_CLUBS} clubs. Leave one of yours first.")


def _find(records: Records, query: SelectOfScalar[ClubRow], lock: bool) -> Club | None:
    row = records.exec(query.with_for_update() if lock else query).first()
    club = _club_from(records, row) if row else None
    return club if club and club.members else None


def _club_from(records: Records, row: ClubRow) -> Club:
    query = select(PlayerRow, MemberRow.seat, MemberRow.joined_at).join(MemberRow).filter_by(club_id=row.id)
    members = [
        Member(Player.of(player), seat, joined_at)
        for player, seat, joined_at in records.exec(query.order_by(col(MemberRow.seat)))
    ]
    return Club(row.id, row.name, row.invite, row.created_at, tuple(members))
