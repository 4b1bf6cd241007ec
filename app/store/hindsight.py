"""The rules of `aid`, applied afterwards to two players who turn out to be one. Aid only ever rises here."""

from collections.abc import Collection
from typing import Any, get_args

from sqlalchemy import ColumnElement, Row
from sqlalchemy.orm import aliased
from sqlmodel import and_, case, col, delete, func, or_, select, update

from app.rules.rule_sets import RULE_SETS
from app.store import finishes, standings
from app.store.aid import USUAL_BOARD, Aid
from app.store.boards import RANKING, Period, start_of
from app.store.database import Records
from app.store.finishes import Finish
from app.store.players import Player
from app.store.rows.boards import StandingRow
from app.store.rows.games import FinishRow, GameRow, HelpRow

# Of one deck's finishes, how many of the best may take a place that a second try gave up.
_RUNNERS_UP = 200


def share_help(records: Records, player: Player, decks: Collection[str]) -> None:
    """Help had on either device holds for all games of those cards from now on."""
    helped = select(HelpRow).filter_by(player_id=player.id, family=_family(GameRow), cards=GameRow.cards)
    games = update(GameRow).where(_among(player, decks), col(GameRow.aid) < Aid.SOLVER, helped.exists())
    records.exec(games.values(aid=Aid.SOLVER))


def mark_second_tries(records: Records, player: Player, decks: Collection[str]) -> None:
    """Gives games and finishes the aid that they would have had on one device."""
    raised = {*_mark_rehearsed(records, player, decks), *_mark_helped(records, player, decks)}
    for finish in finishes.among(records, raised):
        _rank_again(records, player, finish)


def _mark_rehearsed(records: Records, player: Player, decks: Collection[str]) -> list[str]:
    """A game is rehearsed if another with its cards had a move before it ended."""
    other = aliased(GameRow)
    begun = select(other).where(other.player_id == player.id, col(other.begun_at).is_not(None))

    sooner = begun.where(
        _same_cards(other, FinishRow),
        other.id != FinishRow.game_id,
        col(other.begun_at) < FinishRow.finished_at,
    )
    unaided = update(FinishRow).filter_by(aid=Aid.NONE).where(_finishes_among(player, decks))
    marking = unaided.where(sooner.exists()).values(aid=Aid.UNDO).returning(col(FinishRow.id))
    marked = list(records.core.scalars(marking))

    has_twin = begun.where(_same_cards(other, GameRow), other.id != GameRow.id).exists()
    rehearsed = or_(col(GameRow.finish_id).in_(marked), and_(col(GameRow.finish_id).is_(None), has_twin))
    games = update(GameRow).filter_by(aid=Aid.NONE).where(_among(player, decks), rehearsed)
    records.core.execute(games.values(aid=Aid.UNDO))
    return marked


def _mark_helped(records: Records, player: Player, decks: Collection[str]) -> list[str]:
    """Help is not dated, but it came no later than the first finish that had it."""
    theirs = _finishes_among(player, decks)
    helped = select(FinishRow.cards, FinishRow.rules, func.min(FinishRow.finished_at)).filter_by(
        aid=Aid.SOLVER
    )
    marked: list[str] = []
    for deck, rules, since in records.exec(
        helped.where(theirs).group_by(FinishRow.cards, FinishRow.rules)
    ).all():
        same_cards = and_(_among(player, [deck]), _family(GameRow) == RULE_SETS[rules].family.name)
        later = update(FinishRow).where(
            col(FinishRow.game_id).in_(select(GameRow.id).where(same_cards)),
            col(FinishRow.finished_at) > since,
            col(FinishRow.aid) < Aid.SOLVER,
        )
        marked += records.core.scalars(later.values(aid=Aid.SOLVER).returning(col(FinishRow.id)))
    if marked:
        own_work = select(func.min(FinishRow.score)).where(
            FinishRow.game_id == GameRow.id, FinishRow.aid <= USUAL_BOARD
        )
        changed = col(GameRow.id).in_(select(FinishRow.game_id).where(col(FinishRow.id).in_(marked)))
        records.core.execute(update(GameRow).where(changed).values(best_score=own_work.scalar_subquery()))
    return marked


def _rank_again(records: Records, player: Player, finish: Finish) -> None:
    """Takes a finish off its boards, and gives each place to whichever finish now deserves it."""
    deal, day = finish.game.deal, finish.finished_at.date()
    starts = {start_of(period, day) for period in get_args(Period)} | {finish.game.purpose.day or day}
    # The finish's id is enough, but only the rest is indexed.
    standing = (
        delete(StandingRow)
        .filter_by(player_id=player.id, rules=deal.rules.name, finish_id=finish.id)
        .where(
            col(StandingRow.period).in_([*get_args(Period), "daily"]),
            col(StandingRow.since).in_(starts),
            col(StandingRow.deal).in_(["", str(deal.number)]),
        )
    )
    given_up = records.core.execute(standing.returning(StandingRow)).all()

    games = select(GameRow.id).where(_among(player, [" ".join(deal.deck)]), GameRow.rules == deal.rules.name)
    rivals = select(FinishRow.id).where(col(FinishRow.game_id).in_(games))
    best = records.exec(rivals.order_by(col(FinishRow.aid), col(FinishRow.score)).limit(_RUNNERS_UP))
    standings.enter_all(records, player, finishes.among(records, {finish.id, *best}), day)
    for place in given_up:
        if not place.deal and place.period != "daily":
            _fill_from_single_deals(records, place)


def _fill_from_single_deals(records: Records, place: Row[Any]) -> None:
    """The best of all deals is the best of each deal's best."""
    board = {name: getattr(place, name) for name in ("player_id", "period", "rules", "since", "most_aid")}
    if best := records.core.execute(
        select(StandingRow).filter_by(**board).order_by(*RANKING).limit(1)
    ).first():
        records.core.execute(standings.upsert_if_better(records.dialect), best._asdict() | {"deal": ""})


def _among(player: Player, decks: Collection[str]) -> ColumnElement[bool]:
    return and_(GameRow.player_id == player.id, col(GameRow.cards).in_(decks))


def _finishes_among(player: Player, decks: Collection[str]) -> ColumnElement[bool]:
    """By way of their games, which are indexed by their cards."""
    return col(FinishRow.game_id).in_(select(GameRow.id).where(_among(player, decks)))


def _same_cards(game: type[GameRow], row: type[GameRow | FinishRow]) -> ColumnElement[bool]:
    return and_(game.cards == row.cards, _family(game) == _family(row))


def _family(row: type[GameRow | FinishRow]) -> ColumnElement[str]:
    return case({name: rules.family.name for name, rules in RULE_SETS.items()}, value=col(row.rules))
