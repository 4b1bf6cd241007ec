"""The catalogues are whole, fresh and true to the English. If any words change, run `make catalogues`."""

import ast
import re
import subprocess

import pytest

from app.platform.web.languages import LANGUAGES
from app.platform.web.words import LOADER
from app.resources import CATALOGUES
from tests.languages.made_up import KEPT, forms, read
from tests.languages.unmarked import unmarked
from tests.servers import CHECKOUT

TRANSLATED = [language for language in LANGUAGES.values() if language.catalogue]


def ids_in(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


def test_the_languages_that_ship():
    assert LANGUAGES.keys() >= {"en", "es", "pt-BR", "fr", "de", "ru", "ja", "zh-Hans"}


def test_the_template_has_the_sentences_that_the_source_has(tmp_path):
    subprocess.run(["make", "messages", f"MESSAGES={tmp_path / 'now.pot'}"], cwd=CHECKOUT, check=True)
    assert ids_in(read(tmp_path / "now.pot")) == ids_in(read(CATALOGUES / "messages.pot"))


@pytest.mark.parametrize("language", TRANSLATED, ids=lambda language: language.tag)
def test_a_catalogue_is_whole_and_keeps_each_placeholder_and_tag(language):
    catalogue = read(language.catalogue)
    assert ids_in(catalogue) == ids_in(read(CATALOGUES / "messages.pot"))
    assert not catalogue.fuzzy
    assert [message.id for message in catalogue if message.id and is_faulty(message, catalogue)] == []


def is_faulty(message, catalogue):
    translations, english = forms(message.string), forms(message.id)[-1]
    return (
        message.fuzzy
        or len(translations) != (catalogue.num_plurals if message.pluralizable else 1)
        or any(not each or "%" in KEPT.sub("", each) or kept(each) != kept(english) for each in translations)
    )


def kept(text):
    """A placeholder may be repeated, but a tag may not."""
    parts = [part for part in KEPT.findall(text) if part != "%%"]
    return set(parts), sorted(part for part in parts if part.startswith("<"))


def test_no_template_has_words_that_are_not_marked():
    found = {name: unmarked(name) for name in LOADER.list_templates() if name.endswith(".html")}
    assert {name: words for name, words in found.items() if words} == {}


def test_no_refusal_of_a_page_is_given_in_plain_english():
    only_english = re.compile(r"(api|moderation|health)\.py")
    sources = [
        file for part in ("play", "features", "site") for file in (CHECKOUT / "app" / part).rglob("*.py")
    ]
    plain = [
        f"{file}:{node.lineno}"
        for file in sources
        if not only_english.fullmatch(file.name)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Raise) and re.match(r"raise [\w.]+\(f?['\"][A-Z{]", ast.unparse(node))
    ]
    assert plain == []
