"""A made-up language, which has none of English's letters. Any that a page still shows were not marked."""

import re
import string

from babel.messages.pofile import read_po, write_po

from app.resources import CATALOGUES

TAG = "uk"  # So that Babel's dates and lists have no Latin letters either.
_LETTERS = str.maketrans(string.ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
KEPT = re.compile(r"(<[^<>]+>|%\(\w+\)s|%%|\{\w+\})")  # Tags, and the placeholders of Python and of scripts.


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def forms(text):
    """Of a message or its translation, which has several if it counts something."""
    return [text] if isinstance(text, str) else list(text)


def translated(english):
    return "".join(part if KEPT.fullmatch(part) else part.translate(_LETTERS) for part in KEPT.split(english))


def write_catalogue(folder):
    catalogue = read(CATALOGUES / "messages.pot")
    catalogue.locale, catalogue.fuzzy = TAG, False
    for message in filter(lambda each: each.id, catalogue):
        last = translated(forms(message.id)[-1])
        message.string = (last,) * catalogue.num_plurals if message.pluralizable else last
    with (folder / f"{TAG}.po").open("wb") as file:
        write_po(file, catalogue)
    return folder / f"{TAG}.po"
