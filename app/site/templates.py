"""Gives the templates the names and sentences that playing and each feature bring."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup

from app.engine.game import Game
from app.engine.sentence import Sentence
from app.games.rule_sets import RULE_SETS, classic_rule_sets, rule_sets_of
from app.platform.web.words import VOCABULARY, Voice, drawn, spoken, written
from app.play import addresses, zones
from app.play.aid import Aid
from app.play.feature import Feature
from app.play.purposes import FREE_PLAY, terms_of
from app.site.features import FEATURES

_AID_WORDS = {
    # Translators: The mark of a game that had no help. It stands alone, beside a score.
    Aid.NONE: Sentence("unaided"),
    # Translators: The mark of a game that used Undo, or whose cards the player had tried before.
    Aid.UNDO: Sentence("with retries"),
    # Translators: The mark of a game that had help from the coach.
    Aid.SOLVER: Sentence("with hints"),
}


def _for_purpose(part: str, game: Game, *arguments: object) -> Markup:
    return _macro_for(drawn(), part, terms_of(game).template)(game, *arguments).strip()


@cache
def _macro_for(voice: Voice, part: str, template: str) -> Callable[..., Markup]:
    """The macro of that name in a purpose's template, or else in that of free play."""
    own, usual = (voice.templates.get_template(name).module for name in (template, FREE_PLAY.template))
    macro: Callable[..., Markup] = getattr(own, part, None) or getattr(usual, part)
    return macro


_PLAYING = Feature(
    words=["play/words.html", "play/card_labels.html"],
    template_globals={
        "addresses": addresses,
        "classic_rule_sets": classic_rule_sets,
        "for_purpose": _for_purpose,
        "goes_by": zones.goes_by,
        "own_time": zones.own_time,
        "rule_sets_of": rule_sets_of,
        "Aid": Aid,
        "RULE_SETS": RULE_SETS,
    },
    template_filters={"aid_words": lambda aid: drawn().say(_AID_WORDS[aid])},
)


@cache
def prepare_templates() -> None:
    """Hands the templates their names. Call it first: a voice keeps those that it was made with."""
    for feature in (_PLAYING, *FEATURES):
        VOCABULARY.globals.update(feature.template_globals)
        VOCABULARY.filters.update(feature.template_filters)
        VOCABULARY.sentences += feature.words


def load_templates() -> None:
    """Compiles them all in English, so that a page's first visitor need not wait for that."""
    for voice in (drawn(), spoken(), written()):
        for rules in classic_rule_sets():
            voice.face(rules.family)
    for name in drawn().templates.list_templates():
        drawn().templates.get_template(name)
