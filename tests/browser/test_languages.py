"""Every page, in a made-up language and in the real ones that need the most room."""

import re
import sys

import pytest

from app.platform.web.languages import LANGUAGES
from tests import servers
from tests.browser.test_look import MISPRINTS
from tests.browser.tour import every_page
from tests.browser.waiting import COME_TO_REST
from tests.languages import made_up

pytestmark = pytest.mark.thorough

# All that a person could see or hear, apart from what is marked as never translated.
WORDS = """() => {
    const page = document.documentElement.cloneNode(true);
    for (const each of page.querySelectorAll("template")) each.replaceWith(each.content);
    const attributes = ["aria-label", "title", "alt", "placeholder", "data-share", "data-meanwhile"];
    const elements = [...page.querySelectorAll("*")];
    const heard = attributes.flatMap((name) => elements.map((each) => each.getAttribute(name) ?? ""));
    const untranslated = "[translate=no], code, kbd, noscript, script, textarea";
    for (const each of page.querySelectorAll(untranslated)) each.remove();
    for (const each of page.querySelectorAll("*")) each.after("\\n");
    return [page.querySelector("[name=description]").content, ...heard, ...page.textContent.split("\\n")];
}"""
# Names, addresses, placeholders for scripts, and the cards that the tour types.
NOT_OURS = re.compile(r"Idle Year|Wandering Albatross|Thursday Night Waders|http\S+|\{\w+\}|\bXX\b")


def test_no_page_has_a_word_that_is_not_marked(new_table, tmp_path, monkeypatch):
    made_up.write_catalogue(tmp_path)
    start = (
        f"import app.resources as r; r.CATALOGUES = r.Path({str(tmp_path)!r}); import app.cli; app.cli.main()"
    )
    monkeypatch.setattr(servers, "COMMAND", [sys.executable, "-c", start])
    with servers.running_server(f"sqlite:///{tmp_path}/site.db", IDLE_YEAR_RATE_LIMIT="0") as server:
        table, stranger = (new_table(base_url=server.url, locale=made_up.TAG) for _ in range(2))
        table.words = stranger.words = made_up.translated
        english = {}
        for name, page in every_page(table, stranger):
            made_up_name = stranger.page.request.get("/api/v1/me").json()["name"] or "?"
            for words in page.evaluate(WORDS):
                if re.search("[A-Za-z][a-z]", NOT_OURS.sub("", words.replace(made_up_name, ""))):
                    english.setdefault(words.strip(), name)
    assert english == {}  # noqa: S101  The tour waits for each page.


def labels_in(tag):
    catalogue = made_up.read(LANGUAGES[tag].catalogue)
    return lambda english: (catalogue.get(english, "button") or catalogue.get(english)).string


@pytest.mark.parametrize("tag", ["de", "ru", "ja"])
def test_nothing_is_cut_or_overprinted_on_a_phone(new_table, tag):
    table, stranger = (new_table(locale=tag, reduced_motion="reduce") for _ in range(2))
    table.words = stranger.words = labels_in(tag)
    faults = {}
    for name, page in every_page(table, stranger):
        page.evaluate(COME_TO_REST)
        if found := page.evaluate(MISPRINTS):
            faults[name] = found[:5]
    assert not faults, "\n".join(map(str, faults.items()))  # noqa: S101  Each was read at rest.
