"""The site's languages, which are English and one for each catalogue, and the one that a request speaks."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from propcache import cached_property

from app.resources import CATALOGUES

_PLACEHOLDER = re.compile(r"%(?:\(\w+\)s|%)?")
_WANTED = re.compile(r"([a-z]+(?:-[a-z0-9]+)*)\s*(?:;\s*q\s*=\s*(\d?\.\d+|\d))?")
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Language:
    tag: str  # As <html lang> has it.
    locale: Locale
    catalogue: Path | None = None

    @cached_property
    def name(self) -> str:
        """In the language itself."""
        name = Locale.parse(self.tag, sep="-").display_name or self.tag
        return name[0].upper() + name[1:]

    @cached_property
    def translations(self) -> NullTranslations:
        """Compiled at first use, so that no compiled file can be stale or missing."""
        if self.catalogue is None:
            return NullTranslations()
        try:
            return _compiled(self.catalogue)
        except ValueError as fault:
            _log.error("%s cannot be read, so its pages are in English: %s", self.catalogue, fault)
            return NullTranslations()


def _compiled(path: Path) -> GNUTranslations:
    with path.open("rb") as source:
        catalogue = read_po(source)
    for message in catalogue:
        if message.id and not all(_can_be_filled(each, message.id) for each in _forms(message.string or "")):
            _log.error(
                "%s has a wrong placeholder or a lone %% for %r, so that is in English.", path, message.id
            )
            message.flags.add("fuzzy")
    write_mo(compiled := BytesIO(), catalogue)
    return GNUTranslations(BytesIO(compiled.getvalue()))


def _can_be_filled(translated: str, english: str | Sequence[str]) -> bool:
    return set(_PLACEHOLDER.findall(translated)) <= {"%%", *_PLACEHOLDER.findall("".join(english))}


def _forms(text: str | Sequence[str]) -> Sequence[str]:
    return [text] if isinstance(text, str) else text


def of_catalogue(path: Path) -> Language:
    tag = path.stem.replace("_", "-")
    return Language(tag, Locale.parse(tag, sep="-"), path)


def found_in(folder: Path) -> Iterator[Language]:
    for path in sorted(folder.glob("*.po")):
        try:
            yield of_catalogue(path)
        except (ValueError, UnknownLocaleError):
            _log.error("%s is left out, since it is not named after a language, as pt_BR.po is.", path)


ENGLISH = Language("en", Locale("en", "GB"))
LANGUAGES = {each.tag: each for each in (ENGLISH, *found_in(CATALOGUES))}

current = ContextVar("language", default=ENGLISH)


@lru_cache(maxsize=1024)
def best_match(wanted: str) -> Language | None:
    """The first language that we have, of one tag or of a list such as Accept-Language gives."""
    weighted = [
        (tag, float(weight or 1)) for tag, weight in _WANTED.findall(wanted.lower().replace("_", "-"))
    ]
    for tag, weight in sorted(weighted, key=lambda each: -each[1]):
        alike = [each for each in LANGUAGES.values() if _as_written(each.tag) == _as_written(tag)]
        if alike and weight:
            return max(alike, key=lambda each: each.tag.lower() == tag)
    return None


def _as_written(tag: str) -> tuple[str, str]:
    """A tag's language and script. Both "zh" and "zh-CN" are Chinese in Hans, and "zh-TW" is not."""
    language, *rest = tag.split("-")
    likely = get_global("likely_subtags")
    full = likely.get("_".join([language, *map(str.upper, rest[:1])])) or likely.get(language, "")
    return language, next((part.title() for part in [*rest, *full.split("_")] if len(part) == 4), "")
