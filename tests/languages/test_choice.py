"""Which language a visitor gets, and that nothing of one player's language reaches another."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from app.platform.web import languages, words
from app.platform.web.languages import LANGUAGES
from app.platform.web.translator import Translator
from app.play.players.cookies import COOKIE
from tests.games import careless_game
from tests.visitor import words_of


def language_of(page):
    assert re.search('<html lang="(.*?)"', page.text)[1] == page.headers["content-language"]
    return page.headers["content-language"]


def in_words(tag, english):
    translated = LANGUAGES[tag].translations.gettext(english)
    assert translated != english
    return translated


def choose(visitor, tag, page="/faq"):
    headers = {"Referer": f"http://idle.test{page}"}
    return visitor.post("/language", data={"language": tag}, headers=headers, follow_redirects=True)


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("de-AT", "de"),
        ("zh-CN,zh;q=0.9", "zh-Hans"),
        ("zh-Hans-SG", "zh-Hans"),
        ("zh-TW, ja;q=0.5", "ja"),
        ("pt-PT", "pt-BR"),
        ("en;q=0.3, fr-CA;q=0.8, nl", "fr"),
        ("ES-419", "es"),
        ("ru;q=0", "en"),
        ("fr;q=.5, de ; q = 0.1", "fr"),
        ("nl, *;q=0.1", "en"),
        (";;q=,-,\x7f", "en"),
    ],
)
def test_the_best_match_for_the_browsers_languages(accepted, tag):
    assert (languages.best_match(accepted) or languages.ENGLISH).tag == tag


def test_the_address_comes_first_then_the_choice_then_the_browser(visitor):
    assert language_of(visitor.get("/faq")) == "en"
    visitor.headers["Accept-Language"] = "fr"
    assert language_of(visitor.get("/faq")) == "fr"
    back = choose(visitor, "de", "/about?lang=ru")
    assert (str(back.url), language_of(back)) == ("http://idle.test/about", "de")
    assert language_of(visitor.get("/faq?lang=ja")) == "ja"
    assert language_of(visitor.get("/faq?lang=nonsense")) == "de"
    assert language_of(visitor.get("/nowhere")) == "de"
    assert {"Accept-Language", "Cookie"} <= set(visitor.get("/faq").headers["vary"].split(", "))
    assert choose(visitor, "tlh").status_code == 422


def test_a_redirect_keeps_the_addresses_language(visitor):
    assert language_of(visitor.open("/new/accordion?lang=es")) == "es"


@pytest.mark.parametrize("has_played", [False, True])
def test_the_choice_follows_the_player_and_stays_with_no_other(visitor, friend, new_visitor, has_played):
    if has_played:
        visitor.start(deal="1")
    choose(visitor, "ru")
    visitor.start(deal="2")
    assert visitor.get("/me/export").json()["language"] == "ru"
    friend.start(deal="1")
    owner, domain = friend.cookies[COOKIE], "idle.test"
    friend.cookies.set(COOKIE, visitor.cookies[COOKIE], domain)
    assert language_of(friend.get("/me")) == "ru"
    assert in_words("ru", "Undo") in friend.press(friend.get("/play/accordion/2"), do="look").text
    friend.cookies.set(COOKIE, owner, domain)
    assert language_of(friend.get("/me")) == "en"


def test_a_move_is_answered_in_its_pages_language(visitor):
    game = careless_game("accordion", 1)
    visitor.get("/play/accordion/1")
    fields = {"rules": "accordion", "deal": "1", "revision": 0, "move": game.moves[0]}
    headers = {"HX-Request": "true", "Referer": "http://idle.test/play/accordion/1?lang=de"}
    table = visitor.post("/table/move", data=fields, headers=headers)
    assert in_words("de", "Undo") in table.text and in_words("de", "ace of spades") in table.text
    assert "lang=" not in table.text, "a link that is shared names no language"
    assert "ace of spades, pile" in visitor.get("/play/accordion/1").text


def test_a_refusal_is_translated_on_a_page_but_not_in_the_api(visitor):
    visitor.headers["Accept-Language"] = "ja"
    english = "There is no such game of yours. A game belongs to the browser whose cookie began it."
    visitor.start(deal="1")
    assert in_words("ja", english) in words_of(visitor.open("/game/none"))
    answer = visitor.get("/api/v1/games/none?lang=ja")
    assert answer.json()["message"] == english and "content-language" not in answer.headers


def test_a_public_page_names_its_other_languages(visitor):
    page = visitor.get("/how-to-play/accordion?lang=fr").text
    others = dict(re.findall('<link rel="alternate" hreflang="(.*?)" href="(.*?)"', page))
    address = "http://idle.test/how-to-play/accordion"
    assert others == {tag: f"{address}?lang={tag}" for tag in LANGUAGES} | {"x-default": address}
    manifest = visitor.get(re.search('rel="manifest" href="(.*?)"', page)[1]).json()
    assert (manifest["lang"], manifest["description"]) == (
        "fr",
        in_words("fr", "Accordion and Five Piles patience."),
    )


def test_a_catalogues_text_is_escaped_and_what_it_lacks_is_english(tmp_path):
    catalogue = Catalog("nl", fuzzy=False)
    catalogue.add("<b>%(name)s</b> won", '<b>%(name)s</b> <script>"won"</script> & <b id=x>')
    catalogue.add("Untranslated", "")
    catalogue.add("Sure", "100% zeker")
    catalogue.add("Renamed", "%(naam)s")
    catalogue.add("Doubtful", "Twijfel", flags=["fuzzy"])
    with (tmp_path / "nl.po").open("wb") as file:
        write_po(file, catalogue)
    gettext = Translator(languages.of_catalogue(tmp_path / "nl.po"), is_html=True).gettext
    assert gettext("<b>%(name)s</b> won", name="<i>") == (
        "<b>&lt;i&gt;</b> &lt;script&gt;&#34;won&#34;&lt;/script&gt; &amp; &lt;b id=x&gt;"
    )
    english = ["Untranslated", "Doubtful", "Missing", "Sure", "Renamed"]
    assert list(map(gettext, english)) == english


def test_a_file_that_is_no_catalogue_stops_nothing(tmp_path, caplog):
    for name in ("de copy.po", "._de.po", "pt-PT.po"):
        (tmp_path / name).write_text('msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;"')
    [language] = languages.found_in(tmp_path)
    assert (language.tag, language.translations.gettext("Undo")) == ("pt-PT", "Undo")
    assert all(name in caplog.text for name in ("de copy.po", "._de.po", "pt-PT.po"))


def test_requests_that_come_together_share_one_voice():
    language = languages.of_catalogue(LANGUAGES["de"].catalogue)
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(words._spoken, [language] * 8))) == 1
