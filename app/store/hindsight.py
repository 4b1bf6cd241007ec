"""The rules of `aid`, applied afterwards to two players who turn out to be one. Aid only ever rises here."""

from collections.abc import Collection, Sequence
from typing import Any, get_args

from sqlalchemy import Row
from sqlmodel import and_, bindparam, col, delete, func, or_, select, update

from app.rules.rule_sets import RULE_SETS
from app.store import finishes, standings
from app.store.aid import FINISH_IS_REHEARSED, GAME_IS_REHEARSED, USUAL_BOARD, Aid, family_of
from app.store.boards import RANKING, Period, start_of
from app.store.database import Records
from app.store.finishes import Finish
from app.store.players import Player
from app.store.rows.boards import StandingRow
from app.store.rows.games import FinishRow, GameRow, HelpRow

# Of one deal's finishes, how many of the best may take a place that a second try gave up.
_RUNNERS_UP = 50

_GAMES = and_(GameRow.player_id == bindparam("player"), col(GameRow.cards).in_(bindparam("decks")))
# By way of their games, which are indexed by their cards.
_FINISHES = col(FinishRow.game_id).in_(select(GameRow.id).where(_GAMES))

_HELP = select(HelpRow).filter_by(
    player_id=bindparam("player"), family=family_of(GameRow), cards=GameRow.cards
)
_SHARE_HELP = update(GameRow).where(_GAMES, _HELP.exists()).values(aid=Aid.SOLVER.value)

_MARK_REHEARSED_FINISHES = (
    update(FinishRow)
    .where(_FINISHES, col(FinishRow.aid) == Aid.NONE.value, FINISH_IS_REHEARSED)
    .values(aid=Aid.UNDO.value)
    .returning(col(FinishRow.id))
)
_MARK_REHEARSED_GAMES = (
    update(GameRow)
    .where(_GAMES, col(GameRow.aid) == Aid.NONE.value)
    .where(
        or_(
            col(GameRow.finish_id).in_(bindparam("raised")),
            and_(col(GameRow.finish_id).is_(None), GAME_IS_REHEARSED),
        )
    )
    .values(aid=Aid.UNDO.value)
)

# Help is not dated, but it came no later than the first finish that had it.
_FIRST_HELPED = (
    select(FinishRow.cards, FinishRow.rules, func.min(FinishRow.finished_at))
    .where(_FINISHES, FinishRow.aid == Aid.SOLVER.value)
    .group_by(FinishRow.cards, FinishRow.rules)
)
_MARK_HELPED_FINISHES = (
    update(FinishRow)
    .where(_FINISHES, family_of(FinishRow) == bindparam("family"))
    .where(col(FinishRow.finished_at) > bindparam("since"), col(FinishRow.aid) < Aid.SOLVER.value)
    .values(aid=Aid.SOLVER.value)
    .returning(col(FinishRow.id))
)
_BEST_OWN_WORK = select(func.min(FinishRow.score)).where(
    FinishRow.game_id == GameRow.id, FinishRow.aid <= USUAL_BOARD.value
)
_SCORE_AGAIN = (
    update(GameRow)
    .where(col(GameRow.id).in_(select(FinishRow.game_id).where(col(FinishRow.id).in_(bindparam("raised")))))
    .values(best_score=_BEST_OWN_WORK.scalar_subquery())
)

# The finish's id would be enough, but only the rest is indexed.
_WITHDRAW = (
    delete(StandingRow)
    .filter_by(player_id=bindparam("player"), rules=bindparam("rule_set"), finish_id=bindparam("finish"))
    .where(
        col(StandingRow.period).in_([*get_args(Period), "daily"]),
        col(StandingRow.since).in_(bindparam("starts")),
        col(StandingRow.deal).in_(bindparam("deals")),
    )
    .returning(StandingRow)
)
_PLACE = func.row_number().over(
    partition_by=(col(FinishRow.cards), col(FinishRow.rules)),
    order_by=(col(FinishRow.aid), col(FinishRow.score)),
)
_PLACED = select(FinishRow.id, _PLACE.label("place")).where(_FINISHES).subquery()
_RIVALS = select(_PLACED.c.id).where(_PLACED.c.place <= _RUNNERS_UP)


def share_help(records: Records, player: Player, decks: Collection[str]) -> None:
    """Help had on either device holds for all games of those cards from now on."""
    records.core.execute(_SHARE_HELP, _these(player, decks))


def mark_second_tries(records: Records, player: Player, decks: Collection[str]) -> None:
    """Gives games and finishes the aid that they would have had on one device."""
    these = _these(player, decks)
    raised = list(records.core.scalars(_MARK_REHEARSED_FINISHES, these))
    records.core.execute(_MARK_REHEARSED_GAMES, these | {"raised": raised})
    for deck, rules, since in records.core.execute(_FIRST_HELPED, these).all():
        later = _these(player, [deck]) | {"family": RULE_SETS[rules].family.name, "since": since}
        raised += records.core.scalars(_MARK_HELPED_FINISHES, later)
    if raised:
        records.core.execute(_SCORE_AGAIN, {"raised": raised})
        _rank_again(records, player, finishes.among(records, raised))


def _rank_again(records: Records, player: Player, raised: list[Finish]) -> None:
    """Takes finishes off their boards, and gives each place to whichever finish now deserves it."""
    given_up = [place for finish in raised for place in _withdraw(records, player, finish)]
    rivals = records.core.scalars(_RIVALS, _these(player, {" ".join(each.game.deal.deck) for each in raised}))
    entrants = finishes.among(records, {*rivals, *(finish.id for finish in raised)})
    standings.enter_all(records, entrants, min(finish.finished_at for finish in raised).date())
    for place in given_up:
        if not place.deal and place.period != "daily":
            _fill_from_single_deals(records, place)


def _withdraw(records: Records, player: Player, finish: Finish) -> Sequence[Row[Any]]:
    day = finish.finished_at.date()
    starts = [*(start_of(period, day) for period in get_args(Period)), finish.game.purpose.day or day]
    whose = {"player": player.id, "finish": finish.id, "rule_set": finish.game.deal.rules.name}
    boards = {"starts": starts, "deals": ["", str(finish.game.deal.number)]}
    return records.core.execute(_WITHDRAW, whose | boards).all()


def _fill_from_single_deals(records: Records, place: Row[Any]) -> None:
    """The best of all deals is the best of each deal's best."""
    board = {name: getattr(place, name) for name in ("player_id", "period", "rules", "since", "most_aid")}
    query = select(StandingRow).filter_by(**board).order_by(*RANKING).limit(1)
    if best := records.core.execute(query).first():
        records.core.execute(standings.upsert_if_better(records.dialect), best._asdict() | {"deal": ""})


def _these(player: Player, decks: Collection[str]) -> dict[str, object]:
    return {"player": player.id, "decks": list(decks)}
