"""Finding a shared deal by its link, taking it up, and answering it with a new deal."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Column
from sqlalchemy.orm import aliased
from sqlmodel import bindparam, col, delete, func, select, update

from app.engine.errors import NotFound
from app.engine.game import Deal, Game
from app.engine.purpose import FREE, Purpose
from app.engine.sentence import Sentence
from app.features.challenges.match import Link, Match
from app.features.challenges.rows import TakerRow
from app.platform.database.connection import Records, upsert
from app.platform.database.rows import could_be_id
from app.play import finishes
from app.play.players import handover, shared
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.play.players.store import IS_ERASED, Player
from app.play.purposes import for_another_try, terms_of
from app.play.rows import IS_SEALED, FinishRow, GameRow

_FINISHED = select(FinishRow.game_id).filter_by(id=bindparam("link")).scalar_subquery()
_SHARED_GAME = (
    select(GameRow)
    .join(PlayerRow)
    .where(col(GameRow.id) == func.coalesce(_FINISHED, bindparam("link")), ~IS_SEALED, ~IS_ERASED)
    .where(col(GameRow.begun_at).is_not(None) | col(GameRow.finish_id).is_not(None))
)


def find(records: Records, link_id: str) -> Link | None:
    """By the id of a game that has had a move, or by that of one of its finishes."""
    if not could_be_id(link_id):
        return None
    row = records.core.execute(_SHARED_GAME, {"link": link_id}).first()
    if row is None:
        return None
    game = Game(finishes.deal_from(row), purpose=for_another_try(Purpose(row.purpose, row.subject)))
    return Link(link_id, row.id, game, row.player_id)


def get(records: Records, link_id: str) -> Link:
    if link := find(records, link_id):
        return link
    raise NotFound(
        Sentence("There is no such shared deal. The link may be cut short, or its sender deleted it.")
    )


def with_best(records: Records, link: Link) -> Link:
    """Adds the sender's best finish. That reads all their tries, so it is too slow for a write."""
    return replace(link, to_beat=finishes.best_at(records, link.sender_id, link.game.deal))


def cards_of(deal: Deal) -> dict[str, str]:
    """A row's values for that deal. All of a sender's links to the same cards count as one."""
    return {"rules": deal.rules.name, "cards": " ".join(deal.deck)}


def taken_by(records: Records, taker_id: str, link: Link) -> TakerRow | None:
    same = select(TakerRow).filter_by(taker_id=taker_id, sender_id=link.sender_id, **cards_of(link.game.deal))
    return records.exec(same.order_by(col(TakerRow.link_id) != link.id).limit(1)).first()


def take_up(records: Records, player: Player, link_id: str, now: datetime) -> None:
    """Records that the player is playing from the link, or, if they are its sender, that they shared it."""
    shared.hold(records)
    link = get(records, link_id)  # Its sender may have merged, or been deleted.
    sent = {"sender_id": link.sender_id, **cards_of(link.game.deal)}
    known = sent if player.id == link.sender_id else sent | {"taker_id": player.id}
    if records.exec(select(TakerRow).filter_by(**known).limit(1)).first():
        return
    records.exec(delete(TakerRow).filter_by(taker_id=link.sender_id, **sent))
    row = sent | {"link_id": link.game_id, "game_id": link.game_id, "taker_id": player.id, "taken_at": now}
    records.exec(upsert(records.dialect, TakerRow).values(row).on_conflict_do_nothing())


def at_beginning(records: Records, player: Player, deal: Deal, purpose: Purpose, now: datetime) -> Purpose:
    """Beginning a game from a link takes it up. The game is then what the deal's plain link would begin."""
    if purpose.kind != "challenge":
        return purpose
    shared.hold(records)
    link = find(records, purpose.subject)
    if link and link.game.deal == deal:
        take_up(records, player, link.id, now)
        if terms_of(link.game).passes_to_replies:
            return link.game.purpose
    return FREE


def answer(records: Records, match: Match, number: int) -> Deal:
    """Sets the new deal with which a player answers a match. Asked again, it gives the same deal."""
    column = col(TakerRow.senders_answer if match.is_sender else TakerRow.takers_answer)
    this_row = col(TakerRow.link_id) == match.link.id, col(TakerRow.taker_id) == match.taker.player_id
    records.exec(update(TakerRow).where(*this_row, column.is_(None)).values({column: str(number)}))
    kept = records.exec(select(column).where(*this_row)).one()
    return Deal.numbered(match.link.game.deal.rules, int(kept or number))


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Two players who become one have no match between them. A deal that nobody else took stays listed."""
    keys = handover.move_some(records, column, merge)
    other = aliased(TakerRow)
    taken = select(other).filter_by(sender_id=merge.target, rules=TakerRow.rules, cards=TakerRow.cards)
    own = delete(TakerRow).filter_by(taker_id=merge.target, sender_id=merge.target)
    own = own.where(col(TakerRow.link_id).in_([key.link_id for key in keys]))
    records.exec(own.where(taken.where(other.taker_id != merge.target).exists()))


def exported(records: Records, player: Player) -> Iterator[dict[str, object]]:
    """Names no other player."""
    theirs = (col(TakerRow.sender_id) == player.id) | (col(TakerRow.taker_id) == player.id)
    for row in records.exec(select(TakerRow).where(theirs).order_by(col(TakerRow.taken_at).desc())):
        is_sender = row.sender_id == player.id
        yield {
            "finish": row.link_id,
            "as": "sender" if is_sender else "taker",
            "at": row.taken_at,
            "answered_with_deal": row.senders_answer if is_sender else row.takers_answer,
        }
