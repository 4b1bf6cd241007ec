"""The site's languages, which are English and one for each catalogue, and the one that a request speaks."""

import re
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.core import get_global
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from propcache import cached_property

from app.resources import CATALOGUES

_WANTED = re.compile(r"([a-z]+(?:-[a-z0-9]+)*)\s*(?:;\s*q=([01](?:\.\d*)?))?")


@dataclass(frozen=True, eq=False)
class Language:
    tag: str  # As <html lang> has it.
    locale: Locale
    catalogue: Path | None = None

    @property
    def name(self) -> str:
        """In the language itself."""
        name = Locale.parse(self.tag, sep="-").display_name or self.tag
        return name[0].upper() + name[1:]

    @cached_property
    def translations(self) -> NullTranslations:
        """Compiled at first use, so that no compiled file can be stale or missing."""
        if self.catalogue is None:
            return NullTranslations()
        compiled = BytesIO()
        with self.catalogue.open("rb") as source:
            write_mo(compiled, read_po(source))
        return GNUTranslations(BytesIO(compiled.getvalue()))


def of_catalogue(path: Path) -> Language:
    return Language(path.stem.replace("_", "-"), Locale.parse(path.stem), path)


ENGLISH = Language("en", Locale("en", "GB"))
LANGUAGES = {each.tag: each for each in (ENGLISH, *map(of_catalogue, sorted(CATALOGUES.glob("*.po"))))}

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
