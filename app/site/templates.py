"""Gives the templates the names and sentences that playing and each feature bring."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup

from app.engine.game import Game
from app.games.rule_sets import RULE_SETS, classic_rule_sets, rule_sets_of
from app.platform.web.words import DRAWN, VOICES
from app.play import addresses, zones
from app.play.aid import Aid
from app.play.feature import Feature
from app.play.purposes import FREE_PLAY, terms_of
from app.site.features import FEATURES

_AID_WORDS = {Aid.NONE: "unaided", Aid.UNDO: "with retries", Aid.SOLVER: "with hints"}


def _for_purpose(part: str, game: Game, *arguments: object) -> Markup:
    return _macro_for(part, terms_of(game).template)(game, *arguments).strip()


@cache
def _macro_for(part: str, template: str) -> Callable[..., Markup]:
    """The macro of that name in a purpose's template, or else in that of free play."""
    own, usual = (DRAWN.templates.get_template(name).module for name in (template, FREE_PLAY.template))
    macro: Callable[..., Markup] = getattr(own, part, None) or getattr(usual, part)
    return macro


_PLAYING = Feature(
    words=["play/words.html"],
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
    template_filters={"aid_words": _AID_WORDS.__getitem__},
)


@cache
def prepare_templates() -> None:
    """Hands the templates their names. Call it first: a template keeps those that it was loaded with."""
    for feature in (_PLAYING, *FEATURES):
        for voice in VOICES:
            voice.templates.globals.update(feature.template_globals)
            voice.templates.filters.update(feature.template_filters)
            voice.shared_words += feature.words


def load_templates() -> None:
    """Compiles them all, so that a page's first visitor need not wait for that."""
    for voice in VOICES:
        for rules in classic_rule_sets():
            voice.face(rules.family)
    for name in DRAWN.templates.list_templates():
        DRAWN.templates.get_template(name)
