"""Players' games, with what replaying one cannot tell."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Any, Self

from sqlalchemy import Select, inspect
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, case, col, exists, insert, select, true, update

from app.engine.errors import IllegalMove, NotFound, Refusal
from app.engine.family import Outcome
from app.engine.game import Deal, Game, Step
from app.engine.position import Move
from app.engine.purpose import FREE, Purpose
from app.games.rule_sets import RULE_SETS
from app.platform.database.connection import Records
from app.platform.database.rows import could_be_id, new_id
from app.play import aid, finishes, purposes
from app.play.aid import Aid
from app.play.finishes import Finish, deal_columns, deal_from
from app.play.hooks import Hooks
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow

MOST_REVISIONS = 5000

# Help that came after a game was given up is not written into its row, so read such a game through `GAMES`.
_AID = case((col(GameRow.superseded) & aid.GAME_IS_HELPED, Aid.SOLVER.value), else_=GameRow.aid).label("aid")
GAMES: Select[Any] = Select(*(_AID if column.name == "aid" else column for column in inspect(GameRow).c))

_BY_ID = GAMES.filter_by(player_id=bindparam("player"), id=bindparam("game"))
_AMONG = select(GameRow).where(col(GameRow.id).in_(bindparam("games")))
_IS_LATEST = and_(
    GameRow.player_id == bindparam("player"),
    GameRow.cards == bindparam("deck"),
    GameRow.rules == bindparam("rule_set"),
    col(GameRow.deal).is_not_distinct_from(bindparam("number")),
    ~col(GameRow.superseded),
)
# There may be two, after two devices were joined.
_LAST_TOUCHED = col(GameRow.touched_at).desc(), col(GameRow.revision).desc()
_LATEST = select(GameRow).where(_IS_LATEST).order_by(*_LAST_TOUCHED).limit(1)
_SUPERSEDE = update(GameRow).where(_IS_LATEST).values(superseded=True)
_INSERT = insert(GameRow)
_SAVE = update(GameRow).filter_by(id=bindparam("game"))
_SAME_FINISH = select(FinishRow.id).filter_by(game_id=bindparam("game"), moves=bindparam("line")).limit(1)
_OTHER = aliased(GameRow)
# True of a sealed row of `games` while it, or another of its deal, is under way.
IS_BEING_PLAYED = exists().where(
    col(_OTHER.is_sealed) == true(),
    col(_OTHER.deal) == GameRow.deal,
    col(_OTHER.ended_at).is_(None),
    col(_OTHER.deadline) > bindparam("now"),
)
_STAYS_SEALED = select(GameRow.id).where(GameRow.id == bindparam("game"), IS_BEING_PLAYED)


class Stale(Refusal):
    code = "stale"


class BegunAlready(Stale):
    """This very press has begun a game before."""


@dataclass(frozen=True, kw_only=True)
class SavedGame(Game):
    id: str = ""  # Empty while a deal has only been looked at.
    revision: int = 0
    aid: Aid = Aid.NONE
    plan: tuple[Move, ...] = ()
    superseded: bool = False
    finish_id: str | None = None
    best_score: int | None = None
    begun_at: datetime | None = None
    last_press: str = ""  # The mark of the request that made this revision, if it had one.
    paused_at: datetime | None = None
    paused_milliseconds: int = 0  # Of the pauses that are over.
    deadline: datetime | None = None  # Only a strict game has one.
    ended_at: datetime | None = None  # Of a strict game, however it came to its end.
    utc_offset: int | None = None  # In minutes, of its player's clock at the first move.

    @classmethod
    def of(cls, row: Any) -> Self:  # noqa: ANN401  A GameRow, or Core's row of the same columns.
        return cls(
            Deal.numbered(RULE_SETS[row.rules], int(row.deal)) if row.is_sealed else deal_from(row),
            tuple(row.moves.split()),
            tuple(row.undone.split()),
            Purpose(row.purpose, row.subject),
            row.strategy,
            row.is_sealed,
            id=row.id,
            revision=row.revision,
            aid=Aid(row.aid),
            plan=tuple(row.plan.split()),
            superseded=row.superseded,
            finish_id=row.finish_id,
            best_score=row.best_score,
            begun_at=row.begun_at,
            last_press=row.last_press,
            paused_at=row.paused_at,
            paused_milliseconds=row.paused_milliseconds,
            deadline=row.deadline,
            ended_at=row.ended_at,
            utc_offset=row.utc_offset,
        )

    @property
    def outcome(self) -> Outcome:
        standing = self.position.outcome
        return standing._replace(status="ended") if self.ended_at and not standing.is_over else standing

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.ended_at == self.deadline

    def undo(self, to: int | None = None) -> Self:
        """Goes back to an earlier position, at which a strict game had not been ended."""
        return replace(super().undo(to), ended_at=None)

    def milliseconds_left(self, now: datetime) -> int:
        """Of a strict game."""
        return max(0, ((self.deadline or now) - now) // timedelta(milliseconds=1))

    def home_zone(self, present: tzinfo) -> tzinfo:
        """The zone by which it is judged: where it began, unless the day lasts longer where the player is."""
        if (
            self.begun_at
            and self.utc_offset is not None
            and self.utc_offset < utc_offset(self.begun_at, present)
        ):
            return timezone(timedelta(minutes=self.utc_offset))
        return present

    def milliseconds_at(self, now: datetime) -> int:
        elapsed = (self.ended_at or self.paused_at or now) - (self.begun_at or now)
        return max(0, elapsed // timedelta(milliseconds=1) - self.paused_milliseconds)


def utc_offset(moment: datetime, zone: tzinfo) -> int:
    """How many minutes that zone's clock was ahead of UTC."""
    return (moment.astimezone(zone).utcoffset() or timedelta()) // timedelta(minutes=1)


def get(records: Records, player: Player | None, game_id: str) -> SavedGame:
    whose = {"player": player.id, "game": game_id} if player and could_be_id(game_id) else None
    if whose and (row := records.core.execute(_BY_ID, whose).first()):
        return SavedGame.of(row)
    raise NotFound("There is no such game of yours. A game belongs to the browser whose cookie began it.")


def among(records: Records, game_ids: Iterable[str]) -> dict[tuple[str, str], SavedGame]:
    """By their player's id and their own."""
    rows = records.core.execute(_AMONG, {"games": list(filter(could_be_id, game_ids))}).all()
    return {(row.player_id, row.id): SavedGame.of(row) for row in rows}


def latest(records: Records, player: Player | None, deal: Deal) -> SavedGame | None:
    row = records.core.execute(_LATEST, _this_deal(player, deal)).first() if player else None
    return SavedGame.of(row) if row else None


def unsaved(records: Records, hooks: Hooks, player: Player | None, deal: Deal, purpose: Purpose) -> SavedGame:
    """The game that the player would begin."""
    purpose = _settled(records, hooks, deal, purposes.for_another_try(purpose))
    return SavedGame(deal, purpose=purpose, aid=aid.brought_to(records, player, deal))


def begin(
    records: Records,
    hooks: Hooks,
    player: Player,
    deal: Deal,
    purpose: Purpose,
    now: datetime,
    press: str = "",
    in_place_of: str = "",
) -> SavedGame:
    """A new game, named after its press. It ends the game that is named, or else any at this deal."""
    for settle in hooks.on_begin:
        purpose = settle(records, player, deal, purpose, now)
    records.core.execute(
        _SUPERSEDE.filter_by(id=in_place_of) if in_place_of else _SUPERSEDE, _this_deal(player, deal)
    )
    game = replace(unsaved(records, hooks, player, deal, purpose), id=press or new_id(), last_press=press)
    try:
        add(records, player.id, game, now)
    except IntegrityError:
        raise BegunAlready("That was sent once before, so nothing was changed.") from None
    if not game.outcome.is_over:
        return game
    finished = _finished(records, hooks, player, game, now, UTC)  # Typed cards may have no move at all.
    save(records, [(game, finished, now)])
    return finished


def add(records: Records, player_id: str, game: SavedGame, now: datetime) -> None:
    identity = {"id": game.id, "player_id": player_id, "plan": "", "superseded": False, "touched_at": now}
    seal = {"cards": game.id, "is_sealed": True, "deadline": game.deadline} if game.is_sealed else {}
    records.core.execute(_INSERT, identity | deal_columns(game.deal) | _progress_columns(game) | seal)


def advance(
    records: Records,
    hooks: Hooks,
    player: Player,
    game: SavedGame,
    revision: int,
    step: Step,
    now: datetime,
    press: str = "",
    zone: tzinfo = UTC,
) -> SavedGame:
    advanced = stepped(records, hooks, player, game, revision, step, now, press, zone)
    save(records, [(game, advanced, now)])
    return advanced


def stepped(
    records: Records,
    hooks: Hooks,
    player: Player,
    game: SavedGame,
    revision: int,
    step: Step,
    now: datetime,
    press: str,
    zone: tzinfo,
) -> SavedGame:
    """The one way in which a game changes, for `save`: `step` plays, undoes or redoes, once a `press`."""
    if game.superseded:
        raise Stale("You have started this deal again since, which ended that game.")
    if press and (game.last_press, game.revision) == (press, revision + 1):
        return game  # Its first answer was lost.
    if revision != game.revision and not game.ran_out_of_time:  # That is told below, whoever saw it first.
        raise Stale("This game has moved on, perhaps in another tab, so nothing was changed.")
    if revision >= MOST_REVISIONS:
        raise IllegalMove(f"A game is limited to {MOST_REVISIONS:,} moves and undos. Restart to play on.")
    require_begun(game, now)
    after = step(game)
    require_in_play(game, now)
    help_had = game.aid if game.begun_at else aid.at_first_move(records, player, game.id, game, game.aid)
    advanced = replace(
        game,
        moves=after.moves,
        undone=after.undone,
        revision=revision + 1,
        aid=aid.after_step(help_had, game, after),
        finish_id=None,
        begun_at=game.begun_at or now,
        utc_offset=game.utc_offset if game.begun_at else utc_offset(now, zone),
        last_press=press,
        paused_at=None,  # Whoever moves has the cards in sight, so an open pause counts as play.
    )
    if not advanced.outcome.is_over:
        return advanced
    if game.deadline:
        return _ended(records, hooks, player, game, replace(advanced, ended_at=now), now)
    return _finished(records, hooks, player, advanced, now, zone)


def require_begun(game: SavedGame, now: datetime) -> None:
    if game.is_sealed and game.begun_at and now < game.begun_at:
        raise purposes.NotAllowed("The cards of this game do not show until its start.")


def require_in_play(game: SavedGame, now: datetime) -> None:
    """Refuses a strict game that is over, or should be."""
    if game.ended_at and not game.ran_out_of_time:
        raise IllegalMove("This game is over, and was scored as it stood.")
    if game.ran_out_of_time or (game.deadline and now >= game.deadline):
        raise IllegalMove("Time is up, so this game is scored as it stands.")


def cut_short(records: Records, hooks: Hooks, player: Player, game: SavedGame, at: datetime) -> SavedGame:
    """Ends a strict game as it stands."""
    ended = replace(game, ended_at=at, revision=game.revision + 1, last_press="")
    return _ended(records, hooks, player, game, ended, at)


def _ended(
    records: Records, hooks: Hooks, player: Player, stored: SavedGame, game: SavedGame, now: datetime
) -> SavedGame:
    save(records, [(stored, game, now)])
    for follow in hooks.on_strict_end:
        follow(records, player, game)
    return unsealed(records, hooks, player, game, now)


def unsealed(records: Records, hooks: Hooks, player: Player, game: SavedGame, now: datetime) -> SavedGame:
    """Gives a strict game that is over its cards and its finish, unless others are still playing its deal."""
    assert game.ended_at, "only a game that is over is unsealed"
    if records.core.execute(_STAYS_SEALED, {"game": game.id, "now": now}).first():
        return game
    # The player may have rehearsed it meanwhile, by typing its cards.
    opened = replace(game, is_sealed=False, aid=aid.brought_to(records, player, game.deal))
    records.core.execute(_SAVE, {"game": game.id, "is_sealed": False, "cards": " ".join(game.deal.deck)})
    if game.position.outcome.is_over:
        opened = _finished(records, hooks, player, opened, game.ended_at, UTC)
    save(records, [(game, opened, game.ended_at)])
    return opened


def save(records: Records, changes: Iterable[tuple[SavedGame, SavedGame, datetime]]) -> None:
    """Writes what has changed. Each change is a game as it is stored, what has become of it, and when."""
    # SQLite rewrites the indexes of each column that is set, even to the value it had.
    by_columns = defaultdict(list)
    for stored, game, now in changes:
        if changed := dict(_progress_columns(game).items() - _progress_columns(stored).items()):
            by_columns[frozenset(changed)].append({"game": game.id, "touched_at": now} | changed)
    for alike in by_columns.values():
        records.core.execute(_SAVE, alike)


def _finished(
    records: Records, hooks: Hooks, player: Player, game: SavedGame, now: datetime, zone: tzinfo
) -> SavedGame:
    """Records the finish and runs all that follows from it, to be committed with the last move."""
    if earlier := _same_finish(records, game):
        return replace(game, finish_id=earlier)
    purpose, score = _settled(records, hooks, game.deal, game.purpose), game.outcome.score
    played = Game(game.deal, game.moves, purpose=purpose, strategy=game.strategy)
    times, paused = (game.begun_at or now, now), game.paused_milliseconds
    finish = Finish(new_id(), game.id, player.id, played, score, game.aid, *times, paused_milliseconds=paused)
    finishes.add(records, finish)
    for follow in hooks.on_finish:
        follow(records, finish, game.home_zone(zone))
    is_best = game.aid.is_own_work and (game.best_score is None or score < game.best_score)
    return replace(
        game, purpose=purpose, finish_id=finish.id, best_score=score if is_best else game.best_score
    )


def _same_finish(records: Records, game: SavedGame) -> str | None:
    """The finish that this game has already reached by these very moves."""
    if game.aid == Aid.NONE:
        return None  # Nothing was ever undone.
    return records.core.execute(_SAME_FINISH, {"game": game.id, "line": " ".join(game.moves)}).scalar()


def keep_plan(records: Records, game: SavedGame, plan: tuple[Move, ...]) -> None:
    records.exec(update(GameRow).filter_by(id=game.id).values(plan=" ".join(plan)))


def keep_strategy(records: Records, game: SavedGame, strategy: str | None) -> SavedGame:
    """Stores the marked strategy. That is no step, so it leaves the revision alone."""
    if strategy != game.strategy:
        records.exec(update(GameRow).filter_by(id=game.id).values(strategy=strategy))
    return replace(game, strategy=strategy)


def _settled(records: Records, hooks: Hooks, deal: Deal, purpose: Purpose) -> Purpose:
    """Gives free play the purpose that its deal has, such as a daily's. That may be known only by its end."""
    if purpose != FREE:
        return purpose
    if deal.number is None:
        return Purpose("typed")
    return next(filter(None, (find(records, deal) for find in hooks.purpose_of_deal)), FREE)


def _progress_columns(game: SavedGame) -> dict[str, Any]:
    return {
        "moves": " ".join(game.moves),
        "undone": " ".join(game.undone),
        "purpose": game.purpose.kind,
        "subject": game.purpose.subject,
        "revision": game.revision,
        "aid": game.aid.value,
        "finish_id": game.finish_id,
        "best_score": game.best_score,
        "begun_at": game.begun_at,
        "last_press": game.last_press,
        "paused_at": game.paused_at,
        "ended_at": game.ended_at,
        "utc_offset": game.utc_offset,
    }


def _this_deal(player: Player, deal: Deal) -> dict[str, object]:
    """Values for _IS_LATEST."""
    columns = deal_columns(deal)
    return {
        "player": player.id,
        "deck": columns["cards"],
        "rule_set": columns["rules"],
        "number": columns["deal"],
    }
