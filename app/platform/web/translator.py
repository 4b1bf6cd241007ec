"""Gettext's four functions, as Jinja's i18n extension calls them."""

import re
from functools import cache

from babel.numbers import format_decimal
from markupsafe import Markup, escape

from app.engine.sentence import Sentence
from app.platform.web.languages import Language

TAG = re.compile(r"(<[^<>]+>)")


class Translator:
    """Jinja's own functions would trust a catalogue's text as HTML. These escape it."""

    def __init__(self, language: Language, *, is_html: bool) -> None:
        self._language = language
        self._is_html = is_html
        self._without_values = cache(self._gettext)

    def gettext(self, message: str, /, **values: object) -> str:
        return self._gettext(message, **values) if values else self._without_values(message)

    def _gettext(self, message: str, /, **values: object) -> str:
        return self._filled(self._language.translations.gettext(message), message, values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return self._filled(self._language.translations.pgettext(context, message), message, values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        translated = self._language.translations.ngettext(one, many, count)
        return self._filled(translated, one + many, values | {"count": self._figure(count)})

    def npgettext(self, context: str, one: str, many: str, count: int, /, **values: object) -> str:
        translated = self._language.translations.npgettext(context, one, many, count)
        return self._filled(translated, one + many, values | {"count": self._figure(count)})

    def sentence(self, sentence: Sentence) -> str:
        return self.gettext(sentence.message, **sentence.values)

    def _figure(self, count: int) -> str:
        return str(count) if count < 1000 else format_decimal(count, locale=self._language.locale)

    def _filled(self, translated: str, english: str, values: dict[str, object]) -> str:
        for name, value in values.items():
            if isinstance(value, Sentence):
                values[name] = self.sentence(value)
        return (_as_html(translated, english) if self._is_html else translated) % values


@cache
def _as_html(translated: str, english: str) -> Markup:
    """Escapes everything but the very tags that the English has."""
    tags = TAG.findall(english)
    return Markup("".join(part if part in tags else escape(part) for part in TAG.split(translated)))
