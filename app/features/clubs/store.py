"""Private groups. The founder is whoever has been in the club longest, so there always is one."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import unquote

from sqlalchemy import Column
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, exists, func, select, tuple_, update
from sqlmodel.sql.expression import SelectOfScalar

from app.engine.errors import LimitReached, NotFound, Refusal
from app.engine.sentence import Sentence
from app.features.clubs.rows import ClubRow, EntrantRow, MemberRow
from app.platform.database import batches
from app.platform.database.connection import Records, upsert
from app.platform.database.rows import could_be_id, new_id
from app.play.aid import Aid
from app.play.players import shared
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_ERASED, Player

MOST_MEMBERS = 50  # In one club.
MOST_CLUBS = 20  # For one player.

_OLD_INVITES_KEPT = 30
_SECRET = re.compile(r"(?<![\w=-])[0-9a-f]{32}(?!\w)")  # After "=" it would be a chat's tracking id.
_FELLOW = aliased(MemberRow)
_IN_ORDER = col(MemberRow.joined_at), col(MemberRow.club_id)
# A player who is being deleted has left, though their rows may still be there.
_SIZE = select(func.count()).join_from(_FELLOW, PlayerRow).where(_FELLOW.club_id == ClubRow.id, ~IS_ERASED)


class FounderOnly(Refusal):
    code = "founder_only"


@dataclass(frozen=True)
class Member:
    player: Player
    seat: int
    joined_at: datetime
    # Each id under which their scores count here, and since when. Merges add to it.
    entrants: Mapping[str, datetime]


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    invite: str
    created_at: datetime
    members: tuple[Member, ...]  # In the order of joining.
    most_aid: Aid  # The view of the league that its page opens on.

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


class Listing(NamedTuple):
    id: str
    name: str
    size: int


class Page(NamedTuple):
    clubs: list[Listing]
    next_after: str | None  # The id of its last club, if there are more.


def create(records: Records, player: Player, name: str, now: datetime) -> Club:
    _check_room_for_another(records, player)
    row = ClubRow(id=new_id(), name=name, invite=_new_invite(), created_at=now)
    records.insert(row)
    records.insert(MemberRow(club_id=row.id, player_id=player.id, seat=1, joined_at=now))
    return _club_from(records, row)


def get(records: Records, player: Player | None, club_id: str, *, lock: bool = False) -> Club:
    """One of the player's clubs. Every change reads it with `lock`, so that changes take turns."""
    club = _find(records, select(ClubRow).filter_by(id=club_id), lock) if could_be_id(club_id) else None
    if club is None or not club.member(player):
        raise NotFound(
            Sentence("You are in no such club. To join one, ask any of its members for the invitation.")
        )
    return club


def inviting(records: Records, invitation: str, *, lock: bool = False) -> Club:
    """The club of an invitation: its secret alone, or either form of its link as a chat leaves it."""
    secret = _SECRET.search(unquote(invitation).lower())
    club = _find(records, select(ClubRow).filter_by(invite=secret[0]), lock) if secret else None
    if club is None:
        raise NotFound(
            Sentence("This invitation has been replaced, or was cut short. Ask a member for a new one.")
        )
    return club


def own_club_of_old_invite(records: Records, player: Player | None, invitation: str) -> str | None:
    """The id of the player's own club, if this is one of its replaced invitations."""
    secret = _SECRET.search(unquote(invitation).lower())
    if not (player and secret):
        return None
    theirs = select(ClubRow.id).join(MemberRow).where(MemberRow.player_id == player.id)
    return records.exec(theirs.where(col(ClubRow.old_invites).contains(secret[0]))).first()


def page_of(records: Records, player: Player, after: str = "") -> Page:
    """The player's clubs, in the order of joining. Only merges give more than one page."""
    query = select(ClubRow.id, ClubRow.name, _SIZE.scalar_subquery()).join_from(MemberRow, ClubRow)
    query = query.where(MemberRow.player_id == player.id)
    last = records.get(MemberRow, (after, player.id)) if could_be_id(after) else None
    if last:
        query = query.where(tuple_(*_IN_ORDER) > (last.joined_at, last.club_id))
    found = [Listing(*row) for row in records.exec(query.order_by(*_IN_ORDER).limit(MOST_CLUBS + 1))]
    return Page(found[:MOST_CLUBS], found[-2].id if len(found) > MOST_CLUBS else None)


def founded(records: Records, player: Player, name: str) -> Club | None:
    """A club of that name that the player runs, among the first page of their clubs."""
    shared.hold(records)
    alike = (get(records, player, club.id) for club in page_of(records, player).clubs if club.name == name)
    return next((club for club in alike if club.is_run_by(player)), None)


def join(records: Records, player: Player, invite: str, now: datetime) -> Club:
    """Adds the player to the invitation's club, unless they are in it already."""
    club = inviting(records, invite, lock=True)
    if club.member(player):
        return club
    if club.is_full:
        raise LimitReached(
            Sentence("This club is full: a club can have %(most)s members.", most=MOST_MEMBERS)
        )
    _check_room_for_another(records, player)
    seat = club.members[-1].seat + 1
    records.insert(MemberRow(club_id=club.id, player_id=player.id, seat=seat, joined_at=now))
    return get(records, player, club.id)


def leave(records: Records, player: Player | None, club_id: str) -> None:
    """Takes the player out of the club, which ends with its last member."""
    club = get(records, player, club_id, lock=True)
    assert player, "only a player is in a club"
    if len(club.members) == 1:
        records.exec(delete(ClubRow).filter_by(id=club.id))
    else:
        _unseat(records, club, [player.id])


def remove(records: Records, founder: Player | None, club_id: str, player_id: str) -> bool:
    """Removes that member, or whoever they have merged into since. Says whether there was one.

    The invitation is renewed either way, since one who has left could come back by it.
    """
    club = _run_by(records, founder, club_id)
    renew_invite(records, founder, club_id)
    ids = [player_id, *(member.player.id for member in club.members if player_id in member.entrants)]
    # During a merge, the player whom they are merging with may have a seat too.
    halves = select(PlayerRow.merging_with).where(col(PlayerRow.id).in_(list(filter(could_be_id, ids))))
    ids += filter(None, records.exec(halves))
    removed = [member.player.id for member in club.members[1:] if member.player.id in ids]
    _unseat(records, club, removed)
    return bool(removed)


def renew_invite(records: Records, founder: Player | None, club_id: str) -> None:
    club = _run_by(records, founder, club_id)
    old = records.exec(select(ClubRow.old_invites).filter_by(id=club.id)).one().split()
    kept = " ".join([*old, club.invite][-_OLD_INVITES_KEPT:])
    records.exec(update(ClubRow).filter_by(id=club.id).values(invite=_new_invite(), old_invites=kept))


def choose_view(records: Records, founder: Player | None, club_id: str, most_aid: Aid) -> None:
    club = _run_by(records, founder, club_id)
    records.exec(update(ClubRow).filter_by(id=club.id).values(most_aid=most_aid.value))


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """The target keeps the clubs of both, even past the limit, and the earlier seat where both had one.

    A final week stays with whichever of the two was in the club then.
    """
    for seat in records.exec(
        select(MemberRow).where(column == merge.source).limit(batches.GAMES_AT_A_TIME)
    ).all():
        both = col(MemberRow.club_id) == seat.club_id, column.in_([merge.source, merge.target])
        seats = records.exec(select(MemberRow).where(*both).order_by(col(MemberRow.seat))).all()
        records.exec(delete(MemberRow).where(*both))
        here = {"club_id": seat.club_id, "player_id": merge.target}
        records.insert(MemberRow.model_validate(seats[0], update=here))
        since = {merge.target: merge.at} | {row.player_id: row.joined_at for row in seats}
        entrants = [here | {"entrant": entrant, "since": moment} for entrant, moment in since.items()]
        records.exec(upsert(records.dialect, EntrantRow).on_conflict_do_nothing(), params=entrants)
        records.exec(update(EntrantRow).filter_by(club_id=seat.club_id, player_id=merge.source).values(here))


def end_empty(records: Records, seats: batches.Keys) -> None:
    """Of the clubs in which those seats were, ends any that has no member left."""
    has_members = exists().where(col(MemberRow.club_id) == ClubRow.id)
    records.exec(delete(ClubRow).where(col(ClubRow.id).in_([seat.club_id for seat in seats]), ~has_members))


def exported(records: Records, player: Player) -> Iterator[dict[str, Any]]:
    """The player's clubs, without the other members or the invitation."""
    earlier = select(_FELLOW).join(PlayerRow).where(_FELLOW.club_id == ClubRow.id, ~IS_ERASED)
    is_founder = ~earlier.where(_FELLOW.seat < MemberRow.seat).exists()
    query = select(ClubRow.id, ClubRow.name, MemberRow.joined_at, is_founder).join(MemberRow)
    for row in records.exec(query.where(MemberRow.player_id == player.id).order_by(*_IN_ORDER)):
        yield dict(zip(("id", "name", "joined_at", "founder"), row, strict=True))


def _unseat(records: Records, club: Club, player_ids: list[str]) -> None:
    for row in (MemberRow, EntrantRow):
        records.exec(delete(row).filter_by(club_id=club.id).where(col(row.player_id).in_(player_ids)))


def _new_invite() -> str:
    return secrets.token_hex(16)


def _run_by(records: Records, player: Player | None, club_id: str) -> Club:
    club = get(records, player, club_id, lock=True)
    if not (player and club.is_run_by(player)):
        raise FounderOnly(Sentence("Only the club’s founder can do that."))
    return club


def _check_room_for_another(records: Records, player: Player) -> None:
    if records.exec(
        select(MemberRow.seat).filter_by(player_id=player.id).offset(MOST_CLUBS - 1).limit(1)
    ).all():
        raise LimitReached(
            Sentence("A player can be in %(most)s clubs. Leave one of yours first.", most=MOST_CLUBS)
        )


def _find(records: Records, query: SelectOfScalar[ClubRow], lock: bool) -> Club | None:
    if lock:
        shared.hold(records)
    row = records.exec(query).first()
    club = _club_from(records, row) if row else None
    return club if club and club.members else None


def _club_from(records: Records, row: ClubRow) -> Club:
    merged: dict[str, dict[str, datetime]] = defaultdict(dict)
    for each in records.exec(select(EntrantRow).filter_by(club_id=row.id)):
        merged[each.player_id][each.entrant] = each.since
    query = select(PlayerRow, MemberRow.seat, MemberRow.joined_at).join(MemberRow).filter_by(club_id=row.id)
    members = [
        Member(Player.of(player), seat, joined_at, {player.id: joined_at} | merged[player.id])
        for player, seat, joined_at in records.exec(query.where(~IS_ERASED).order_by(col(MemberRow.seat)))
    ]
    return Club(row.id, row.name, row.invite, row.created_at, tuple(members), Aid(row.most_aid))
