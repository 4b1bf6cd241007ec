"""What search engines, chats and translators are told."""

import io
import re

import pytest
from PIL import Image

from app.games.rule_sets import RULE_SETS
from app.platform.web.words import drawn
from tests.games import careless_game
from tests.visitor import words_of

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize(("address", "word"), [("/", "solitaire"), ("/how-to-play/five-piles", "Baroness")])
def test_a_page_has_the_word_that_people_search_for(visitor, address, word):
    assert word in words_of(visitor.get(address)).partition("My page")[2]


@pytest.mark.parametrize("address", ["/", "/play/accordion/617"])
def test_a_chat_is_told_the_true_size_of_a_large_preview(visitor, address):
    meta = dict(re.findall('<meta (?:name|property)="(.*?)" content="(.*?)"', visitor.get(address).text))
    picture = Image.open(io.BytesIO(visitor.get(meta["og:image"]).content))
    assert picture.size == (int(meta["og:image:width"]), int(meta["og:image:height"]))
    assert meta["twitter:card"] == "summary_large_image"


def test_names_and_ranks_are_kept_from_translation(visitor, friend):
    visitor.put("/api/v1/me", json={"name": "Hope"})
    finish = visitor.finish(careless_game("five-piles", 2))["finish"]
    pages = [visitor.open(address) for address in ("/leaderboard", "/me/delete")]
    pages += [friend.open(f"/{kind}/{finish}") for kind in ("replay", "challenge")]
    for page in (*pages, friend.agree(f"/replay/{finish}")):
        tags = re.findall("<[^>]*>(?=Hope<)", page.text)
        assert tags and all('translate="no"' in tag for tag in tags), page.url
    assert re.search('translate="no">\\s*<div[^>]*><dt>A<', visitor.get("/play/five-piles/1").text)
    assert 'translate="no">K<i>' in drawn().move_words("KS", RULE_SETS["five-piles"].family)
