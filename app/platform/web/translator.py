"""Gettext's four functions, as Jinja's i18n extension calls them."""

import re
from functools import cache, lru_cache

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
        # Every move says much the same. The values' types count, since Markup is not escaped and str is.
        self.gettext = lru_cache(maxsize=2048, typed=True)(self._gettext)
        self.ngettext = lru_cache(maxsize=2048, typed=True)(self._ngettext)

    def _gettext(self, message: str, /, **values: object) -> str:
        return self._filled(self._language.translations.gettext(message), message, values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        return self._filled(self._language.translations.pgettext(context, message), message, values)

    def _ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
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
