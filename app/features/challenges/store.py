"""Challenges that players took up. Their games are ordinary ones, found by the cards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Column
from sqlmodel import bindparam, col, delete, func, select, tuple_, update

from app.engine.errors import NotFound
from app.engine.game import Deal
from app.engine.purpose import FREE, Purpose
from app.features.challenges.rows import TakerRow
from app.platform.database.connection import Records, upsert
from app.platform.database.rows import could_be_id
from app.play import finishes
from app.play.finishes import Finish
from app.play.players import handover, namesakes, shared
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.purposes import terms_of
from app.play.rows import FinishRow

_IN_ORDER = col(TakerRow.touched_at), col(TakerRow.finish_id), col(TakerRow.taker_id)
_NEWEST_FIRST = select(TakerRow).order_by(*(column.desc() for column in _IN_ORDER))
_WITH_THESE_CARDS = (
    _NEWEST_FIRST.join(FinishRow)
    .where(TakerRow.taker_id == bindparam("player"))
    .where(FinishRow.rules == bindparam("rule_set"), FinishRow.cards == bindparam("deck"))
    .limit(1)
)
_FROM_THIS_SENDER = _WITH_THESE_CARDS.where(TakerRow.sender_id == bindparam("sender"))
_TAKER_IS_SHOWN = select(PlayerRow).where(PlayerRow.id == TakerRow.taker_id, ~col(PlayerRow.hidden)).exists()


@dataclass(frozen=True)
class Side:
    player_id: str
    name: str
    finish: Finish | None  # None until a taker has finished.
    answer: Finish | None  # Of the new deal with which they answered, once they have finished it.


@dataclass(frozen=True)
class TakenChallenge:
    """A challenge and one player who took it up, as one of the two sees it."""

    challenge: Finish
    own: Side
    rival: Side
    touched_at: datetime

    @property
    def is_sender(self) -> bool:
        return self.own.player_id == self.challenge.player_id

    @property
    def reply(self) -> Finish | None:
        """The taker's best finish. Every page judges by it."""
        return self.rival.finish if self.is_sender else self.own.finish

    @property
    def winner(self) -> Side | None:
        """None until both have finished, and for a dead heat."""
        own, rivals = self.own.finish, self.rival.finish
        if own is None or rivals is None or own.merit == rivals.merit:
            return None
        return self.own if own.merit < rivals.merit else self.rival

    @property
    def parted_after(self) -> int | None:
        """How many moves the two games share. None if they do not differ."""
        pairs = zip(self.challenge.game.moves, self.reply.game.moves if self.reply else (), strict=False)
        return next((count for count, (one, other) in enumerate(pairs) if one != other), None)

    @property
    def key(self) -> str:
        """Names it in an address."""
        return f"{self.challenge.id}.{(self.rival if self.is_sender else self.own).player_id}"


class Page(NamedTuple):
    taken_up: list[TakenChallenge]
    next_after: str | None  # The key of its last one, if there are older ones.

    @property
    def tags(self) -> dict[str, str]:
        return name_tags(self.taken_up)


def take_up(records: Records, player: Player, seen: Finish, now: datetime) -> None:
    shared.hold(records)
    challenge = finishes.get(records, seen.id)  # Its sender may have merged, or been deleted.
    if challenge.player_id != player.id:
        row = {"finish_id": challenge.id, "taker_id": player.id, "sender_id": challenge.player_id}
        records.exec(upsert(records.dialect, TakerRow).values(**row, touched_at=now).on_conflict_do_nothing())


def at_beginning(records: Records, player: Player, deal: Deal, purpose: Purpose, now: datetime) -> Purpose:
    """Beginning a game for a challenge takes it up. The game is then what its deal's own link would begin."""
    if purpose.kind != "challenge":
        return purpose
    shared.hold(records)
    challenge = finishes.find(records, purpose.subject)
    if challenge and challenge.game.deal == deal:
        take_up(records, player, challenge, now)
        if terms_of(challenge.game).passes_to_replies:
            return challenge.game.purpose
    return FREE


def has_taken_up(records: Records, player: Player, challenge: Finish) -> bool:
    return records.get(TakerRow, (challenge.id, player.id)) is not None


def between(records: Records, viewer: Player | None, challenge_id: str, reply_id: str) -> TakenChallenge:
    """The challenge to which that finish is a reply, for either of its players."""
    challenge, reply = finishes.get(records, challenge_id), finishes.get(records, reply_id)
    row = records.get(TakerRow, (challenge.id, reply.player_id))
    if viewer and row and viewer.id in (row.sender_id, row.taker_id) and _is_reply(reply, challenge):
        return _taken(records, viewer, row, challenge)
    raise NotFound("There is no such comparison of yours. Only the two players of a challenge can see it.")


def ended_by(records: Records, player: Player, finish: Finish) -> TakenChallenge | None:
    """The latest challenge that the player took up with this finish's cards."""
    row = records.exec(_WITH_THESE_CARDS, params=_these_cards(player.id, finish.game.deal)).first()
    challenge = finishes.find(records, row.finish_id) if row else None
    return _taken(records, player, row, challenge) if row and challenge else None


def of_challenge(records: Records, sender: Player, challenge: Finish, count: int) -> list[TakenChallenge]:
    query = _NEWEST_FIRST.where(TakerRow.finish_id == challenge.id, _TAKER_IS_SHOWN)
    return _all_taken(records, sender, records.exec(query.limit(count)).all())


def count_takers(records: Records, challenge: Finish) -> int:
    return records.exec(select(func.count()).where(TakerRow.finish_id == challenge.id, _TAKER_IS_SHOWN)).one()


def page_of(records: Records, player: Player | None, count: int, after: str = "") -> Page:
    """Both those that the player sent and those that they took up, the latest first."""
    if player is None:
        return Page([], None)
    query = _NEWEST_FIRST.limit(count + 1)
    finish_id, _, taker_id = after.partition(".")
    last = (
        records.get(TakerRow, (finish_id, taker_id))
        if could_be_id(finish_id) and could_be_id(taker_id)
        else None
    )
    if last and player.id in (last.sender_id, last.taker_id):
        query = query.where(tuple_(*_IN_ORDER) < (last.touched_at, last.finish_id, last.taker_id))
    sent = records.exec(query.where(TakerRow.sender_id == player.id, _TAKER_IS_SHOWN))
    both = [*sent, *records.exec(query.where(TakerRow.taker_id == player.id))]
    both.sort(key=lambda row: (row.touched_at, row.finish_id, row.taker_id), reverse=True)
    listed = _all_taken(records, player, both[:count])
    return Page(listed, listed[-1].key if listed and len(both) > count else None)


def answer(records: Records, player: Player | None, seen: TakenChallenge, number: int, now: datetime) -> Deal:
    """Each side answers once: asked again, this gives the deal that it gave before."""
    assert seen.reply, "only a challenge that has a reply is answered"
    shared.hold(records)
    taken = between(records, player, seen.challenge.id, seen.reply.id)
    taker = taken.rival if taken.is_sender else taken.own
    column = col(TakerRow.senders_answer if taken.is_sender else TakerRow.takers_answer)
    this_row = col(TakerRow.finish_id) == taken.challenge.id, col(TakerRow.taker_id) == taker.player_id
    changes = {column: str(number), col(TakerRow.touched_at): now}
    records.exec(update(TakerRow).where(*this_row, column.is_(None)).values(changes))
    kept = records.exec(select(column).where(*this_row)).one()
    return Deal.numbered(taken.challenge.rules, int(kept or number))


def name_tags(listed: list[TakenChallenge]) -> dict[str, str]:
    return namesakes.tags(
        {side.player_id: side.name for taken in listed for side in (taken.own, taken.rival)}
    )


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Two players who become one have no challenge between them."""
    keys = handover.move_some(records, column, merge)
    own = delete(TakerRow).filter_by(taker_id=merge.target, sender_id=merge.target)
    records.exec(own.where(col(TakerRow.finish_id).in_([key.finish_id for key in keys])))


def exported(records: Records, player: Player) -> Iterator[dict[str, object]]:
    """Names no other player."""
    for role, column in (("sender", TakerRow.sender_id), ("taker", TakerRow.taker_id)):
        for row in records.exec(_NEWEST_FIRST.where(column == player.id)):
            yield {
                "finish": row.finish_id,
                "as": role,
                "at": row.touched_at,
                "answered_with_deal": row.senders_answer if role == "sender" else row.takers_answer,
            }


def _these_cards(taker_id: str, deal: Deal) -> dict[str, str]:
    return {"player": taker_id, "rule_set": deal.rules.name, "deck": " ".join(deal.deck)}


def _answer_of(records: Records, player_id: str, rival_id: str, deal: Deal) -> Finish | None:
    """The player's best finish, until the rival takes one up: a later try makes no second challenge."""
    row = records.exec(_FROM_THIS_SENDER, params=_these_cards(rival_id, deal) | {"sender": player_id}).first()
    return finishes.find(records, row.finish_id) if row else finishes.best_at(records, player_id, deal)


def _is_reply(finish: Finish, challenge: Finish) -> bool:
    return (finish.rules, finish.game.deal.deck) == (challenge.rules, challenge.game.deal.deck)


def _all_taken(records: Records, viewer: Player, rows: Iterable[TakerRow]) -> list[TakenChallenge]:
    found = ((row, finishes.find(records, row.finish_id)) for row in rows)
    return [_taken(records, viewer, row, challenge) for row, challenge in found if challenge]


def _taken(records: Records, viewer: Player, row: TakerRow, challenge: Finish) -> TakenChallenge:
    def side(player_id: str, rival_id: str, finish: Finish | None, number: str | None) -> Side:
        new_deal = Deal.numbered(challenge.rules, int(number)) if number else None
        answered = _answer_of(records, player_id, rival_id, new_deal) if new_deal else None
        return Side(player_id, finishes.name_of(records, player_id, viewer), finish, answered)

    sender = side(row.sender_id, row.taker_id, challenge, row.senders_answer)
    reply = finishes.best_at(records, row.taker_id, challenge.game.deal)
    taker = side(row.taker_id, row.sender_id, reply, row.takers_answer)
    own, rival = (sender, taker) if viewer.id == row.sender_id else (taker, sender)
    return TakenChallenge(challenge, own, rival, row.touched_at)
