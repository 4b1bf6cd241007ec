"""Puts values into words, which are macros in the templates. The command line shares them with the pages."""

import re
from collections.abc import Callable, Hashable, MutableMapping
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from threading import Condition, RLock
from types import SimpleNamespace
from typing import Any

from cachetools import cached
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from app.engine.cards import RANKS, Card
from app.engine.errors import Refusal, quoted
from app.engine.family import Family
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.engine.sentence import Sentence
from app.platform.web import card_markup, languages
from app.platform.web.card_names import card_names
from app.platform.web.figures import Figures
from app.platform.web.languages import ENGLISH, Language
from app.platform.web.translator import Translator
from app.resources import TEMPLATES

LOADER = FileSystemLoader(TEMPLATES)
_SPACES = re.compile(r"\s+", re.ASCII)  # Not a no-break space.


@dataclass
class Vocabulary:
    """What the site and its features give to the templates of every voice, before any is used."""

    sentences: list[str] = field(default_factory=lambda: ["platform/words.html", "engine/words.html"])
    globals: dict[str, object] = field(default_factory=dict)
    filters: dict[str, Callable[..., str]] = field(default_factory=dict)


VOCABULARY = Vocabulary()


class _Templates(Environment):
    _loading = RLock()

    def get_template(
        self, name: str | Template, parent: str | None = None, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        """One at a time. Otherwise each of the first requests after a start compiles the same templates."""
        with self._loading:
            return super().get_template(name, parent, globals)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja copies these at each render and include, which from its usual ChainMap is slow."""
        return super().make_globals(d) if d else self.globals


class Voice:
    """The templates in one language, with one way of naming a card. What it caches is in that language."""

    def __init__(
        self,
        language: Language,
        named: Callable[[Card], str],
        *,
        is_html: bool = False,
        is_spoken: bool = False,
    ) -> None:
        self._named = named
        self._translator = translator = Translator(language, is_html=is_html)
        self.figures = Figures(language.locale, translator, is_html=is_html)
        self.face = cache(self._face)
        self.counted = lru_cache(maxsize=512)(self._counted)
        self.move_words = lru_cache(maxsize=4096)(self._move_words)
        self.cached_part = lru_cache(maxsize=1024)(self._part)
        self.templates = _Templates(
            loader=LOADER,
            autoescape=is_html,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=["jinja2.ext.i18n"],
        )
        self.templates.policies["ext.i18n.trimmed"] = True
        self.templates.newstyle_gettext = True  # type: ignore[attr-defined]
        self.templates.globals |= VOCABULARY.globals | {
            "_": translator.gettext,
            "gettext": translator.gettext,
            "ngettext": translator.ngettext,
            "npgettext": translator.npgettext,
            "pgettext": translator.pgettext,
            "language": language,
            "is_spoken": is_spoken,
            "RANKS": RANKS,
            "cached_part": self.cached_part,
            "counted": self.counted,
            "face": self.face,
            "move_words": self.move_words,
            "named": named,
            "say": self.say,
        }
        self.templates.filters |= VOCABULARY.filters | self.figures.filters
        self.templates.filters |= {
            "card_picture": partial(card_markup.picture, language),
            "named": named,
            "named_rank": card_markup.untranslated_rank if is_html else card_markup.shown_rank,
            "quoted": quoted,
            "shown_rank": card_markup.shown_rank,
        }

    def say(self, why: Reason | str, family: Family | None = None) -> str:
        if isinstance(why, Sentence):
            return self._translator.sentence(why)
        if isinstance(why, str):
            return why
        sentence: str = getattr(self.face(family), why.code)(**why.about)
        if isinstance(sentence, Markup):  # A card's name gets the same dots as the card on the table.
            for card in why.cards:
                sentence = sentence.replace(self._named(card), card_markup.noted(self._named(card)))
        return type(sentence)(_SPACES.sub(" ", sentence).strip(" "))

    def explain(self, refusal: Refusal) -> str:
        return self.say(refusal.why, refusal.family)

    def _counted(self, score: int, family: Family) -> str:
        return self.say(Reason("counted", count=score), family)

    def _move_words(self, move: Move, family: Family) -> str:
        card, target = move_ends(move)
        is_pair = bool(target) and not target.isdigit()
        return self.say(Reason("two_cards" if is_pair else "a_move", card=card, target=target), family)

    def _part(self, template: str, **context: Hashable) -> Markup:
        """For a part that is shown very often, but that seldom differs."""
        return Markup(self.templates.get_template(template).render(context))

    def _face(self, family: Family | None) -> SimpleNamespace:
        """The macros and values of a family's templates, which override those that all families share."""
        modules = [self.templates.get_template(name).module for name in VOCABULARY.sentences]
        if family:
            parts = ["play/game_defaults.html", *self._templates_in(f"{family.folder.name}/")]
            modules += [self.templates.get_template(name).module for name in parts]
        return SimpleNamespace(**{name: value for module in modules for name, value in vars(module).items()})

    def _templates_in(self, folder: str) -> list[str]:
        return self.templates.list_templates(filter_func=lambda name: name.startswith(folder))


def _once_each(make: Callable[[Language], Voice]) -> Callable[[Language], Voice]:
    """With `cache` alone, requests that came together would each make a voice, and compile its templates."""
    return cache(cached({}, condition=Condition())(make))


def drawn() -> Voice:
    """For pages, in the request's language."""
    return _drawn(languages.current.get())


def spoken() -> Voice:
    """For what a screen reader hears."""
    return _spoken(languages.current.get())


def written() -> Voice:
    """For plain text. Outside a page's request, as in the API and on the command line, it is English."""
    return _written(languages.current.get())


@_once_each
def _drawn(language: Language) -> Voice:
    return Voice(language, partial(card_markup.drawn, language), is_html=True)


@_once_each
def _spoken(language: Language) -> Voice:
    return Voice(language, card_names(language).__getitem__, is_spoken=True)


@_once_each
def _written(language: Language) -> Voice:
    return Voice(language, card_markup.written)


def cards_named(reason: Reason, family: Family) -> list[Card]:
    """Those of a reason's cards that its sentence names."""
    sentence = _written(ENGLISH).say(reason, family)
    return [card for card in reason.cards if card_markup.written(card) in sentence]
