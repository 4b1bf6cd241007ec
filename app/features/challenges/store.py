"""Lists of a player's matches."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import NamedTuple

from sqlalchemy.orm import aliased
from sqlmodel import bindparam, col, func, select, tuple_
from sqlmodel.sql.expression import SelectOfScalar

from app.engine.errors import NotFound
from app.engine.game import Deal
from app.engine.sentence import Sentence
from app.features.challenges import links
from app.features.challenges.match import Link, Match, Side
from app.features.challenges.rows import LookRow, TakerRow
from app.platform.database.connection import Records, upsert
from app.platform.database.rows import could_be_id
from app.play import finishes
from app.play.finishes import Finish
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.rows import FinishRow

_SEARCHED_FOR_NEWS = 200  # The latest matches that the player sent, and as many that they took up.
_JUDGED_FOR_NEWS = 20  # Of each kind. Some prove not to be news, since the rival did no better.
_NEVER = datetime.min.replace(tzinfo=UTC)

_IN_ORDER = col(TakerRow.taken_at), col(TakerRow.link_id), col(TakerRow.taker_id)
_NEWEST_FIRST = select(TakerRow).order_by(*(column.desc() for column in _IN_ORDER))
_HAS_TAKER = col(TakerRow.taker_id) != TakerRow.sender_id
_TAKER_IS_SHOWN = select(PlayerRow).where(PlayerRow.id == TakerRow.taker_id, ~col(PlayerRow.hidden)).exists()


def _may_be_news(own: str, rival: str) -> SelectOfScalar[TakerRow]:
    """Of the rows in which the player has that role, those whose rival has done anything since a moment."""
    latest = _NEWEST_FIRST.filter_by(**{f"{own}_id": bindparam("player")}).where(_HAS_TAKER, _TAKER_IS_SHOWN)
    row = aliased(TakerRow, latest.limit(_SEARCHED_FOR_NEWS).cte())
    rival_id, answer = getattr(row, f"{rival}_id"), getattr(row, f"{rival}s_answer")
    later = select(FinishRow.player_id, FinishRow.deal).where(FinishRow.finished_at > bindparam("since"))
    has_finished = later.filter_by(player_id=rival_id, cards=row.cards).exists()
    # No index finds a finish by its number, so this goes through each such rival's finishes only once.
    answerers = select(rival_id).where(answer.is_not(None)).correlate(None)
    has_answered = tuple_(rival_id, answer).in_(later.where(col(FinishRow.player_id).in_(answerers)))
    found = select(row).where((col(row.taken_at) > bindparam("since")) | has_finished | has_answered)
    return found.order_by(col(row.taken_at).desc()).limit(_JUDGED_FOR_NEWS)


_MAY_BE_NEWS = _may_be_news("sender", "taker"), _may_be_news("taker", "sender")

# Every result asks, and most have no match.
_ON_CARDS = select(TakerRow).filter_by(rules=bindparam("rules"), cards=bindparam("cards"))
_ANY_ON_CARDS = select(
    _ON_CARDS.filter_by(sender_id=bindparam("player")).exists(),
    _ON_CARDS.filter_by(taker_id=bindparam("player")).exists(),
)


class Page(NamedTuple):
    matches: list[Match]
    next_after: str | None  # Names its last match, if there are older ones.


def between(records: Records, viewer: Player | None, link_id: str, reply_id: str) -> Match:
    """The match in which that finish is the taker's, for either of its players."""
    link, reply = links.get(records, link_id), finishes.get(records, reply_id)
    row = links.taken_by(records, reply.player_id, link)
    is_reply = (reply.rules, reply.game.deal.deck) == (link.game.deal.rules, link.game.deal.deck)
    if viewer and row and viewer.id in (row.sender_id, row.taker_id) and is_reply:
        for match in _matches(records, viewer, [row]):
            if match.finishes:
                return match
    raise NotFound(Sentence("There is no such comparison of yours. Only its two players can see it."))


def taken_by(records: Records, player: Player, link: Link) -> Match | None:
    row = links.taken_by(records, player.id, link)
    return next(_matches(records, player, [row] if row else []), None)


def on_cards(records: Records, player: Player, deal: Deal, count: int) -> list[Match]:
    """The latest with each rival."""
    if not any(records.exec(_ANY_ON_CARDS, params={"player": player.id, **links.cards_of(deal)}).one()):
        return []
    taken = _NEWEST_FIRST.filter_by(**links.cards_of(deal)).where(_HAS_TAKER)
    return list(_once_each(_matches(records, player, _of_both_kinds(records, player, taken, count))))


def count_takers(records: Records, link: Link) -> int:
    sent = select(func.count(col(TakerRow.taker_id))).filter_by(
        sender_id=link.sender_id, **links.cards_of(link.game.deal)
    )
    return records.exec(sent.where(_HAS_TAKER, _TAKER_IS_SHOWN)).one()


def page_of(records: Records, player: Player | None, count: int, after: str = "") -> Page:
    """Both those that the player sent and those that they took up, the latest first."""
    if player is None:
        return Page([], None)
    query, key = _NEWEST_FIRST, after.partition(".")[::2]
    last = records.get(TakerRow, key) if all(map(could_be_id, key)) else None
    if last and player.id in (last.sender_id, last.taker_id):
        query = query.where(tuple_(*_IN_ORDER) < (last.taken_at, last.link_id, last.taker_id))
    rows = _of_both_kinds(records, player, query, count + 1)
    following = f"{rows[count - 1].link_id}.{rows[count - 1].taker_id}" if rows[count:] else None
    return Page(list(_matches(records, player, rows[:count])), following)


def news(records: Records, player: Player, count: int) -> list[Match]:
    """The matches in which a rival has done something since the player last looked."""
    since = look.looked_at if (look := records.get(LookRow, player.id)) else _NEVER
    given = {"player": player.id, "since": since}
    rows = [row for query in _MAY_BE_NEWS for row in records.exec(query, params=given)]
    matches = _matches(records, player, sorted(rows, key=lambda row: row.taken_at, reverse=True))
    return list(islice(_once_each(match for match in matches if match.is_new_since(since)), count))


def note_look(records: Records, player: Player, now: datetime) -> None:
    row = upsert(records.dialect, LookRow).values(player_id=player.id, looked_at=now)
    records.exec(row.on_conflict_do_update(index_elements=["player_id"], set_={"looked_at": now}))


def _of_both_kinds(
    records: Records, player: Player, query: SelectOfScalar[TakerRow], count: int
) -> list[TakerRow]:
    sent = records.exec(query.where(TakerRow.sender_id == player.id, _TAKER_IS_SHOWN).limit(count))
    both = [*sent, *records.exec(query.where(TakerRow.taker_id == player.id, _HAS_TAKER).limit(count))]
    return sorted(both, key=lambda row: (row.taken_at, row.link_id, row.taker_id), reverse=True)[:count]


def _once_each(matches: Iterable[Match]) -> Iterator[Match]:
    """Two friends who have sent each other the same cards have two matches with one result."""
    seen = set()
    for match in matches:
        if (pair := (match.rival.player_id, match.link.game.deal)) not in seen:
            seen.add(pair)
            yield match


def _matches(records: Records, viewer: Player, rows: Iterable[TakerRow]) -> Iterator[Match]:
    @cache
    def find(link_id: str) -> Link | None:
        link = links.find(records, link_id)
        return links.with_best(records, link) if link else None

    return (_match(records, viewer, row, link) for row in rows if (link := find(row.link_id)))


def _match(records: Records, viewer: Player, row: TakerRow, link: Link) -> Match:
    deal = link.game.deal

    def side(player_id: str, finish: Finish | None, number: str | None) -> Side:
        answer = (
            finishes.best_at(records, player_id, Deal.numbered(deal.rules, int(number))) if number else None
        )
        return Side(player_id, finishes.name_of(records, player_id, viewer), finish, answer)

    if row.link_id != row.game_id:
        link = replace(link, to_beat=finishes.get(records, row.link_id))
    sender = side(row.sender_id, link.to_beat, row.senders_answer)
    taker = side(row.taker_id, finishes.best_at(records, row.taker_id, deal), row.takers_answer)
    own, rival = (sender, taker) if viewer.id == row.sender_id else (taker, sender)
    return Match(link, own, rival, row.taken_at)
