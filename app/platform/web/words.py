"""Puts values into words, which are macros in the templates. The command line shares them with the pages."""

from collections.abc import Callable, MutableMapping, Sequence
from functools import cache, lru_cache
from threading import RLock
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup, soft_str

from app.engine.cards import RANKS, Card
from app.engine.errors import Refusal, quoted
from app.engine.family import Family
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.platform.web import card_markup
from app.resources import TEMPLATES


def percent(chance: float) -> str:
    """Small chances keep a decimal, since in some games all are small."""
    return f"{chance:.1%}" if 0 < chance < 0.0995 else f"{chance:.0%}"


def plural(count: int, thing: str) -> str:
    """The count with its noun: "1 move", "1,200 moves"."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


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
    """The templates, with one way of naming a card."""

    def __init__(self, named: Callable[[Card], str], *, is_html: bool = False) -> None:
        self._space = Markup(" ") if is_html else " "
        self.shared_words = ["platform/words.html", "engine/words.html"]  # The site adds its features'.
        self.face = cache(self._face)
        self.move_words = lru_cache(maxsize=4096)(self._move_words)
        self.templates = _Templates(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=is_html,
            auto_reload=False,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self.templates.globals |= {
            "RANKS": RANKS,
            "SUIT_NAMES": card_markup.SUIT_NAMES,
            "counted": self.counted,
            "face": self.face,
            "move_words": self.move_words,
            "named": named,
            "say": self.say,
        }
        self.templates.filters |= {
            "card_picture": card_markup.picture,
            "percent": percent,
            "plural": plural,
            "listed": self._listed,
            "named": named,
            "named_rank": card_markup.untranslated_rank if is_html else card_markup.shown_rank,
            "quoted": quoted,
            "shown_rank": card_markup.shown_rank,
        }

    def say(self, why: Reason | str, family: Family | None = None) -> str:
        if isinstance(why, str):
            return why
        sentence: str = getattr(self.face(family), why.code)(**why.about)
        if isinstance(sentence, Markup):  # A card's name gets the same dots as the card on the table.
            for card in why.cards:
                sentence = sentence.replace(card_markup.drawn(card), card_markup.drawn(card, " noted"))
        return self._space.join(sentence.split())

    def explain(self, refusal: Refusal) -> str:
        return self.say(refusal.why, refusal.family)

    def counted(self, score: int, family: Family) -> str:
        return plural(score, self.face(family).unit)

    def _move_words(self, move: Move, family: Family) -> str:
        card, target = move_ends(move)
        return self.say(Reason("a_move", card=card, target=target, joiner=self.face(family).joiner), family)

    def _face(self, family: Family | None) -> SimpleNamespace:
        """The macros and values of a family's templates, which override those that all families share."""
        modules = [self.templates.get_template(name).module for name in self.shared_words]
        if family:
            parts = ["play/game_defaults.html", *self._templates_in(f"{family.folder.name}/")]
            modules += [self.templates.get_template(name).module for name in parts]
        return SimpleNamespace(**{name: value for module in modules for name, value in vars(module).items()})

    def _templates_in(self, folder: str) -> list[str]:
        return self.templates.list_templates(filter_func=lambda name: name.startswith(folder))

    def _listed(self, words: Sequence[object], last_joiner: str = "and") -> str:
        *others, last = map(soft_str, words)
        return self._space.join([("," + self._space).join(others), last_joiner, last]) if others else last


DRAWN = Voice(card_markup.drawn, is_html=True)
WRITTEN = Voice(card_markup.written)
SPOKEN = Voice(card_markup.spoken)
VOICES = (DRAWN, WRITTEN, SPOKEN)


def cards_named(reason: Reason, family: Family) -> list[Card]:
    """Those of a reason's cards that its sentence names."""
    return [card for card in reason.cards if card_markup.written(card) in WRITTEN.say(reason, family)]
