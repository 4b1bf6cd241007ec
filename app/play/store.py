"""Finding, beginning, saving and finishing players' games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, tzinfo

from sqlmodel import and_, bindparam, col, insert, select, update

from app.engine.errors import NotFound
from app.engine.game import Deal, Game
from app.engine.purpose import FREE, Purpose
from app.engine.sentence import Sentence
from app.platform.database.connection import Records
from app.platform.database.rows import could_be_id, new_id
from app.play import aid, finishes, hooks, purposes
from app.play.aid import Aid
from app.play.finishes import Finish, deal_columns
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow
from app.play.saved_game import SavedGame

_AMONG = select(GameRow).where(col(GameRow.id).in_(bindparam("games")))
_IS_LATEST = and_(
    GameRow.player_id == bindparam("player"),
    GameRow.cards == bindparam("deck"),
    GameRow.rules == bindparam("rule_set"),
    col(GameRow.deal).is_not_distinct_from(bindparam("number")),
    ~col(GameRow.superseded),
)
# There may be two, after a merge. One that was played comes before one that was only opened.
_LAST_PLAYED = col(GameRow.revision) == 0, col(GameRow.touched_at).desc(), col(GameRow.revision).desc()
_LATEST = select(GameRow).where(_IS_LATEST).order_by(*_LAST_PLAYED).limit(1)
_SUPERSEDE = update(GameRow).where(_IS_LATEST).values(superseded=True)
_INSERT = insert(GameRow)
_SAVE = update(GameRow).filter_by(id=bindparam("game"))
_SAME_FINISH = select(FinishRow.id).filter_by(game_id=bindparam("game"), moves=bindparam("line")).limit(1)


def get(records: Records, player: Player | None, game_id: str) -> SavedGame:
    if player and (game := among(records, [game_id]).get((player.id, game_id))):
        return game
    raise NotFound(
        Sentence("There is no such game of yours. A game belongs to the browser whose cookie began it.")
    )


def among(records: Records, game_ids: Iterable[str]) -> dict[tuple[str, str], SavedGame]:
    """By their player's id and their own."""
    rows = records.core.execute(_AMONG, {"games": list(filter(could_be_id, game_ids))}).all()
    return {(row.player_id, row.id): SavedGame.of(row) for row in rows}


def latest(records: Records, player: Player | None, deal: Deal) -> SavedGame | None:
    row = records.core.execute(_LATEST, _this_deal(player, deal)).first() if player else None
    return SavedGame.of(row) if row else None


def unsaved(records: Records, player: Player | None, deal: Deal, purpose: Purpose) -> SavedGame:
    """The game that the player would begin."""
    purpose = _settled(records, deal, purposes.for_another_try(purpose))
    return SavedGame(deal, purpose=purpose, aid=aid.before_playing(records, player, deal))


def begin(
    records: Records, player: Player, deal: Deal, purpose: Purpose, now: datetime, in_place_of: str = ""
) -> SavedGame:
    """A new game. It ends the game that is named, or else any at this deal."""
    for settle in hooks.ON_BEGIN:
        purpose = settle(records, player, deal, purpose, now)
    earlier = _SUPERSEDE.filter_by(id=in_place_of) if in_place_of else _SUPERSEDE
    records.exec(earlier, params=_this_deal(player, deal))
    game = replace(unsaved(records, player, deal, purpose), id=new_id())
    add(records, player.id, game, now)
    if not game.outcome.is_over:
        return game
    return save(records, game, finished(records, player, game, now, UTC), now)  # The deal allows no move.


def add(records: Records, player_id: str, game: SavedGame, now: datetime) -> None:
    identity = {"player_id": player_id, "touched_at": now}
    records.exec(_INSERT, params=identity | deal_columns(game.deal) | game.columns)


def save(records: Records, stored: SavedGame, game: SavedGame, now: datetime) -> SavedGame:
    save_all(records, [(stored, game, now)])
    return game


def save_all(records: Records, changes: Iterable[tuple[SavedGame, SavedGame, datetime]]) -> None:
    """Each change is a game as it is stored, what has become of it, and when."""
    # Only what has changed is set, since SQLite rewrites the indexes of each column that is.
    by_columns = defaultdict(list)
    for stored, game, now in changes:
        before = stored.columns
        if changed := {name: value for name, value in game.columns.items() if value != before[name]}:
            by_columns[frozenset(changed)].append({"game": game.id, "touched_at": now} | changed)
    for alike in by_columns.values():
        records.core.execute(_SAVE, alike)


def finished(records: Records, player: Player, game: SavedGame, now: datetime, zone: tzinfo) -> SavedGame:
    """Stores the finish and runs the features' hooks. The caller saves the game."""
    if earlier := _same_finish(records, game):
        return replace(game, finish_id=earlier)
    purpose, score = _settled(records, game.deal, game.purpose), game.outcome.score
    played = Game(game.deal, game.moves, purpose=purpose, strategy=game.strategy)
    times = game.begun_at or now, now, game.paused_milliseconds
    finish = Finish(new_id(), game.id, player.id, played, score, game.aid, *times)
    finishes.add(records, finish)
    for follow in hooks.ON_FINISH:
        follow(records, finish, game.home_zone(zone))
    best_score = score if game.best_score is None else min(score, game.best_score)
    return replace(game, purpose=purpose, finish_id=finish.id, best_score=best_score)


def _same_finish(records: Records, game: SavedGame) -> str | None:
    """The finish that this game has already reached by these very moves."""
    if game.aid == Aid.NONE:
        return None  # Nothing was ever undone.
    return records.exec(_SAME_FINISH, params={"game": game.id, "line": " ".join(game.moves)}).first()


def _settled(records: Records, deal: Deal, purpose: Purpose) -> Purpose:
    """Gives free play the purpose that its deal has, such as a daily's. That may be known only by its end."""
    if purpose != FREE:
        return purpose
    if deal.number is None:
        return Purpose("typed")
    return next(filter(None, (find(records, deal) for find in hooks.PURPOSE_OF_DEAL)), FREE)


def _this_deal(player: Player, deal: Deal) -> dict[str, object]:
    """Values for _IS_LATEST."""
    number = str(deal.number) if deal.number else None
    return {"player": player.id, "deck": " ".join(deal.deck), "rule_set": deal.rules.name, "number": number}
