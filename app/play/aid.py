"""What counts as aid. No other module decides that.

Aid follows the cards: the same order in the same family, under any house rule, numbered or typed.
"""

from collections.abc import Collection
from enum import IntEnum

from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, case, col, exists, false, select, update

from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS, rule_sets_of
from app.platform.database.connection import Records, upsert
from app.play import purposes
from app.play.players.store import Player
from app.play.rows import GameRow, HelpRow


class Aid(IntEnum):
    """How much help a game had. Less ranks higher."""

    NONE = 0
    UNDO = 1  # Undo, or an earlier game with the same cards.
    SOLVER = 2  # The coach, or the sight of another player's moves.

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def is_without_hints(self) -> bool:
        """Only such a result counts in the league and on the usual boards."""
        return self <= USUAL_BOARD


USUAL_BOARD = Aid.UNDO

_SAME_CARDS = and_(
    GameRow.player_id == bindparam("player"),
    GameRow.cards == bindparam("deck"),
    col(GameRow.rules).in_(bindparam("rule_sets")),
)
# Writes look only at these, since a player can pile up any number of superseded games of one deal.
_IS_LIVE = col(GameRow.superseded) == false()
_EITHER = [False, True]  # Naming both values of `superseded` lets the index be used.
_PAST = select(
    exists().where(
        col(HelpRow.player_id) == bindparam("player"),
        col(HelpRow.family) == bindparam("family"),
        col(HelpRow.cards) == bindparam("deck"),
    ),
    exists().where(_SAME_CARDS, col(GameRow.superseded).in_(_EITHER), col(GameRow.begun_at).is_not(None)),
)


def before_playing(records: Records, player: Player | None, deal: Deal) -> Aid:
    """The aid with which the player would begin these cards."""
    if player is None:
        return Aid.NONE
    was_helped, has_tried = records.exec(_PAST, params=_these_cards(player, deal)).one()
    return Aid.SOLVER if was_helped else Aid.UNDO if has_tried else Aid.NONE


def at_first_move(records: Records, player: Player, game: Game) -> Aid:
    return Aid.SOLVER if purposes.terms_of(game).guide else before_playing(records, player, game.deal)


def after_step(aid: Aid, before: Game, after: Game) -> Aid:
    return max(aid, Aid.UNDO) if len(after.moves) < len(before.moves) else aid


def note_help(records: Records, player: Player, deal: Deal, game_id: str = "") -> None:
    """Marks as helped the named game, and present and later games with these cards, but no finish."""
    if before_playing(records, player, deal).is_without_hints:
        row = {"player_id": player.id, "family": deal.rules.family.name, "cards": " ".join(deal.deck)}
        records.exec(upsert(records.dialect, HelpRow).values(row).on_conflict_do_nothing())
    mark = update(GameRow).values(aid=Aid.SOLVER.value)
    records.exec(mark.where(_SAME_CARDS, _IS_LIVE), params=_these_cards(player, deal))
    records.exec(mark.filter_by(id=game_id))


def game_at_stake(records: Records, player: Player | None, deal: Deal, other_than: str) -> GameRow | None:
    """A game under way that help with these cards would mark."""
    query = (
        select(GameRow)
        .filter_by(finish_id=None, ended_at=None)
        .where(_SAME_CARDS, _IS_LIVE, col(GameRow.begun_at).is_not(None))
        .where(GameRow.aid <= USUAL_BOARD.value, GameRow.id != other_than)
    )
    return records.exec(query, params=_these_cards(player, deal)).first() if player else None


def after_merge(records: Records, player_id: str, decks: Collection[str]) -> None:
    """Counts the help and earlier tries of both merged players in their games under way with these cards."""
    other = aliased(GameRow)
    for family in {rules.family for rules in RULE_SETS.values()}:
        names = [rules.name for rules in rule_sets_of(family)]
        was_helped = select(HelpRow).filter_by(player_id=player_id, family=family.name, cards=GameRow.cards)
        tried_earlier = (
            select(other)
            .filter_by(player_id=player_id, cards=GameRow.cards)
            .where(col(other.rules).in_(names), col(other.superseded).in_(_EITHER))
            .where(col(other.begun_at) < col(GameRow.begun_at))
        )
        past = case(
            (was_helped.exists(), Aid.SOLVER.value), (tried_earlier.exists(), Aid.UNDO.value), else_=0
        )
        theirs = update(GameRow).filter_by(player_id=player_id).where(_IS_LIVE, col(GameRow.rules).in_(names))
        records.exec(theirs.where(col(GameRow.cards).in_(decks), past > GameRow.aid).values(aid=past))


def _these_cards(player: Player, deal: Deal) -> dict[str, object]:
    family = deal.rules.family
    names = [rules.name for rules in rule_sets_of(family)]
    return {"player": player.id, "deck": " ".join(deal.deck), "rule_sets": names, "family": family.name}
