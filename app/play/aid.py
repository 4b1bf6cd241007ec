"""What counts as aid, and what may be ranked. No other module decides either.

Aid follows the cards: the same order in the same family, under any house rule, numbered or typed.
`aid_after_merge` applies the same rules to two players who become one.
"""

from enum import IntEnum
from typing import Literal

from sqlalchemy import ColumnElement
from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, case, col, exists, false, or_, select, update
from sqlmodel.sql.expression import SelectOfScalar

from app.engine.errors import Refusal
from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.games.rule_sets import RULE_SETS, rule_sets_of
from app.platform.database.connection import Records, upsert
from app.play import purposes
from app.play.players.store import Player
from app.play.rows import IS_SEALED, FinishRow, GameRow, HelpRow

Question = Literal["hint", "chances", "review"]

MOST_MOVES_A_SECOND = 4  # Of a person, over a whole game.


class Aid(IntEnum):
    """How much help a game had. Less ranks higher."""

    NONE = 0
    UNDO = 1
    SOLVER = 2

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def is_own_work(self) -> bool:
        """Only such a result counts in a player's figures, on the ladder and on the usual boards."""
        return self <= USUAL_BOARD

    @property
    def boards(self) -> list["Aid"]:
        """Boards go by the most aid that they allow. These hold a result with this much."""
        return list(Aid)[self:]

    @property
    def first_board(self) -> "Aid":
        """The one to show such a result on."""
        return max(self, USUAL_BOARD)


USUAL_BOARD = Aid.UNDO


class NotAgreed(Refusal):
    """Help with `deal` needs the player's yes. It would change these `games`."""

    def __init__(self, deal: Deal, games: list[Game]) -> None:
        super().__init__("That would mark a game under way as played with the solver.")
        self.deal, self.games = deal, games


def _is_begun(game: type[GameRow]) -> ColumnElement[bool]:
    """True of a game that has had a move. Naming both values of `superseded` lets the index find it."""
    return and_(col(game.superseded).in_([False, True]), col(game.begun_at).is_not(None))


# Games that were given up have no limit, so no write goes through them. See `store.GAMES`.
IS_LIVE = col(GameRow.superseded) == false()
SAME_CARDS = and_(
    GameRow.player_id == bindparam("player"),
    GameRow.cards == bindparam("deck"),
    col(GameRow.rules).in_(bindparam("rule_sets")),
)
_PAST = select(
    exists().where(
        col(HelpRow.player_id) == bindparam("player"),
        col(HelpRow.family) == bindparam("family"),
        col(HelpRow.cards) == bindparam("deck"),
    ),
    exists().where(SAME_CARDS, _is_begun(GameRow)),
)
_AT_STAKE = (
    select(GameRow)
    .where(SAME_CARDS, GameRow.aid <= USUAL_BOARD.value, col(GameRow.purpose).not_in(purposes.GUIDED))
    .filter_by(finish_id=None, superseded=False, ended_at=None)
)
_FIRST_TRIES = _AT_STAKE.where(GameRow.aid == Aid.NONE.value, col(GameRow.begun_at).is_not(None))
_SEALED = (
    select(GameRow.id)
    .where(
        IS_SEALED, GameRow.player_id == bindparam("player"), col(GameRow.rules).in_(bindparam("rule_sets"))
    )
    .limit(1)
)
_MARK_REHEARSED = (
    update(GameRow)
    .where(SAME_CARDS, IS_LIVE, col(GameRow.id) != bindparam("game"))
    .filter_by(finish_id=None, aid=Aid.NONE.value)
    .values(aid=Aid.UNDO.value)
)


def family_of(row: type[GameRow | FinishRow]) -> ColumnElement[str]:
    return case({name: rules.family.name for name, rules in RULE_SETS.items()}, value=col(row.rules))


GAME_IS_HELPED = exists().where(
    col(HelpRow.player_id) == GameRow.player_id,
    col(HelpRow.family) == family_of(GameRow),
    col(HelpRow.cards) == GameRow.cards,
)
_OTHER = aliased(GameRow)


def _other_game(
    row: type[GameRow | FinishRow], game_id: str, *conditions: ColumnElement[bool]
) -> ColumnElement[bool]:
    other = exists().where(
        col(_OTHER.player_id) == row.player_id,
        col(_OTHER.cards) == row.cards,
        col(_OTHER.id) != game_id,
        _is_begun(_OTHER),
        *conditions,
    )
    # A family at a time, so that the index passes over another's games of the same cards.
    families = dict.fromkeys(rules.family for rules in RULE_SETS.values())
    kin = ([rules.name for rules in rule_sets_of(family)] for family in families)
    return or_(*(and_(col(row.rules).in_(names), other.where(col(_OTHER.rules).in_(names))) for names in kin))


# True of a row of `games`, and of one of `finishes`, whose player had begun another game with its cards.
GAME_IS_REHEARSED = _other_game(GameRow, GameRow.id)
FINISH_IS_REHEARSED = _other_game(FinishRow, FinishRow.game_id, col(_OTHER.begun_at) <= FinishRow.finished_at)
# True of a row of `finishes` whose aid comes from an earlier game with its cards, whether or not it had undo.
IS_SECOND_TRY = and_(col(FinishRow.aid) == Aid.UNDO.value, FINISH_IS_REHEARSED)


def is_programs(move_count: int, milliseconds: int) -> bool:
    """Whether a finish was made faster than hands can play."""
    return move_count * 1000 > MOST_MOVES_A_SECOND * milliseconds


def is_help(question: Question, game: Game) -> bool:
    """Whether asking this counts as help. It does not if the table already shows the answer."""
    return not {"hint": game.outcome.is_over, "chances": game.outcome.won}.get(question)


def at_stake(records: Records, player: Player | None, deal: Deal) -> list[Game]:
    """The games under way that help with these cards would change. A lesson is guided anyway."""
    return _games(records, _AT_STAKE, player, deal)


def first_tries(records: Records, player: Player | None, deal: Deal) -> list[Game]:
    """The games under way that a first move in another game of these cards would make second tries."""
    return _games(records, _FIRST_TRIES, player, deal)


def _games(records: Records, query: SelectOfScalar[GameRow], player: Player | None, deal: Deal) -> list[Game]:
    rows = records.core.execute(query, these_cards(player, deal)).all() if player else []
    return [
        Game(
            Deal(RULE_SETS[row.rules], deal.deck, int(row.deal) if row.deal else None),
            purpose=Purpose(row.purpose, row.subject),
        )
        for row in rows
    ]


def may_watch(records: Records, viewer: Player | None, owner_id: str, deal: Deal) -> bool:
    """Whether the viewer may see a replay: their own, or another's once they have accepted it as help."""
    return viewer is not None and (viewer.id == owner_id or brought_to(records, viewer, deal) == Aid.SOLVER)


def brought_to(records: Records, player: Player | None, deal: Deal) -> Aid:
    """The aid with which the player would begin these cards."""
    if player is None:
        return Aid.NONE
    helped, has_begun = records.core.execute(_PAST, these_cards(player, deal)).one()
    return Aid.SOLVER if helped else Aid.UNDO if has_begun else Aid.NONE


def at_first_move(records: Records, player: Player, game_id: str, game: Game, aid: Aid) -> Aid:
    """A game's aid at its first move. Other open games of its cards now count as second tries."""
    deal = game.deal
    if purposes.terms_of(game).guide:
        _note_help(records, player, deal, agreed=False)
        return Aid.SOLVER
    records.core.execute(_MARK_REHEARSED, these_cards(player, deal) | {"game": game_id})
    return max(aid, brought_to(records, player, deal))


def after_step(aid: Aid, before: Game, after: Game) -> Aid:
    return max(aid, Aid.UNDO) if len(after.moves) < len(before.moves) else aid


def require_coach_is_open(records: Records, player: Player | None, deal: Deal) -> None:
    """Refuses help with any cards that have no number, while the player has a sealed game of their family.

    They may be its table, typed in whole, in part or in disguise.
    """
    if player and not deal.number and records.core.execute(_SEALED, these_cards(player, deal)).first():
        raise purposes.NotAllowed("The coach looks at no typed cards until your rated game or race is over.")


def note_help(records: Records, player: Player, deal: Deal, *, agreed: bool = False) -> None:
    """Records that the player has had the solver's help with these cards. Past finishes stand.

    Refuses to change a game under way unless the player has `agreed`.
    """
    require_coach_is_open(records, player, deal)
    _note_help(records, player, deal, agreed=agreed)


def _note_help(records: Records, player: Player, deal: Deal, *, agreed: bool) -> None:
    if not agreed and (games := at_stake(records, player, deal)):
        raise NotAgreed(deal, games)
    row = {"player_id": player.id, "family": deal.rules.family.name, "cards": " ".join(deal.deck)}
    records.exec(upsert(records.dialect, HelpRow).values(row).on_conflict_do_nothing())
    records.core.execute(
        update(GameRow).where(SAME_CARDS, IS_LIVE).values(aid=Aid.SOLVER), these_cards(player, deal)
    )


def these_cards(player: Player, deal: Deal) -> dict[str, object]:
    """Values for SAME_CARDS."""
    family = deal.rules.family
    names = [rules.name for rules in rule_sets_of(family)]
    return {"player": player.id, "deck": " ".join(deal.deck), "rule_sets": names, "family": family.name}
