"""Beginning a rated game, and asking what has come of one."""

from collections.abc import Sequence

from app.engine.errors import NotFound
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.features.ratings import ledger, scoring, store
from app.features.ratings.rows import KIND
from app.features.ratings.store import Change, Rating
from app.games.rule_sets import classic_rule_sets, find_rules
from app.play import deadlines, strict
from app.play.saved_game import SavedGame
from app.play.visit import Visit


def find_rated_rules(name: str) -> RuleSet:
    rules = find_rules(name)
    if rules.is_house_rule:
        raise NotFound(Sentence("%(game)s is a house rule, and has no rated games.", game=rules.title))
    return rules


def is_rated(game: SavedGame) -> bool:
    return game.purpose.kind == KIND


def begin(visit: Visit, rules: RuleSet) -> tuple[SavedGame, bool]:
    """Gives the game that is under way, or else a new one, and says whether it is new."""
    deadlines.catch_up_player(visit)
    with visit.writing_as_player() as (records, player):
        if game := store.under_way(records, player, rules):
            return game, False
        purpose = ledger.purpose_for(records, player, rules, visit.now)
        return strict.begin(records, player.id, strict.draw(rules), purpose, visit.now), True


def changes(visit: Visit, games: Sequence[SavedGame]) -> dict[str, Change | None]:
    """What those games did to the rating, by their ids, as far as that is known in a moment."""
    rated = [game.id for game in games if is_rated(game) and game.ended_at]
    if not rated:
        return {}
    scoring.catch_up_player(visit)
    with visit.site.database.reading() as records:
        return store.changes(records, rated)


def own_ratings(visit: Visit) -> dict[RuleSet, Rating | None]:
    scoring.catch_up_player(visit)
    with visit.reading() as (records, player):
        return {rules: store.rating_of(records, player, rules, visit.now) for rules in classic_rule_sets()}
