import html
import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from app.engine.cards import FULL_DECK
from app.features.previews import faces
from app.games.rule_sets import RULE_SETS
from tests.games import careless_game, new_game

pytestmark = pytest.mark.sqlite_only


def preview_of(visitor, address):
    page = visitor.open(address)
    return visitor.get(html.unescape(re.search(r'property="og:image" content="([^"]+)"', page.text)[1]))


def cards_in(response):
    """The picture below its words."""
    return Image.open(BytesIO(response.content)).convert("RGB").crop((0, 130, 1200, 630))


def differ(one, other):
    """By more than the choice of a palette."""
    return ImageChops.difference(one, other).convert("L").getextrema()[1] > 60


def typed(rules, cards):
    return f"/play/{rules}/custom?cards={'+'.join(cards)}"


@pytest.mark.parametrize(
    "address",
    [*(f"/play/{rules}/1" for rules in RULE_SETS), "/daily/accordion", typed("accordion", ["AS", "9H"])],
)
def test_a_link_carries_a_picture_of_its_own(visitor, address):
    response = preview_of(visitor, address)
    image = Image.open(BytesIO(response.content))

    assert response.url.path.startswith("/preview/")
    assert (response.headers["content-type"], image.format, image.size) == ("image/png", "PNG", (1200, 630))
    assert "public" in response.headers["cache-control"]
    assert not visitor.cookies


def test_the_picture_follows_the_cards_that_show_and_not_the_stock(visitor):
    deck = new_game("five-piles", 1).deal.deck
    same_table, other_table = deck[:5] + deck[:4:-1], deck[1::-1] + deck[2:]
    pictures = [preview_of(visitor, typed("five-piles", cards)) for cards in (deck, same_table, other_table)]

    assert pictures[0].content == pictures[1].content
    assert differ(cards_in(pictures[0]), cards_in(pictures[2]))


def test_a_challenges_picture_is_of_move_0_and_the_same_under_any_name(visitor, friend):
    challenge = f"/challenge/{visitor.finish(careless_game('accordion', 6))['finish']}"
    first, of_deal = preview_of(friend, challenge), preview_of(friend, "/play/accordion/6")
    visitor.put("/api/v1/me", json={"name": "山雀"})

    assert first.content != of_deal.content
    assert not differ(cards_in(first), cards_in(of_deal))
    assert preview_of(friend, challenge).content == first.content
    assert 'property="og:title" content="Play Accordion against 山雀' in friend.get(challenge).text


def test_a_shared_games_picture_has_a_new_address_once_it_has_a_finish(visitor, friend):
    game = careless_game("accordion", 6)
    state = visitor.play(visitor.start(deal="6"), game.moves[0])
    before = preview_of(friend, f"/challenge/{state['id']}")
    visitor.hurry(state, *game.moves[1:])
    after = preview_of(friend, f"/challenge/{state['id']}")

    assert before.url != after.url and before.content != after.content
    assert not differ(cards_in(before), cards_in(after))


def test_each_card_has_a_face_of_its_own_in_its_colour():
    assert len({faces.face(card).tobytes() for card in FULL_DECK}) == 52
    for card in FULL_DECK:
        red, green, _, _ = ImageStat.Stat(faces.face(card).crop((8, 8, 50, 50))).mean
        assert (red - green > 15) == (card[1] in "DH"), card


def test_a_picture_is_drawn_once_and_charged_as_a_search(site, visitor, monkeypatch):
    charged = []
    monkeypatch.setattr(site.rates, "charge", lambda rate, *_: charged.append(rate))
    for _ in range(3):
        assert visitor.get("/preview/five-piles/1.png").status_code == 200

    assert charged.count("searches") == 1


@pytest.mark.parametrize(
    ("address", "status"),
    [("klondike/1", 404), ("accordion/0", 422), ("accordion/custom", 422), ("challenge/abc", 404)],
)
def test_there_is_no_picture_of_nothing(visitor, address, status):
    assert visitor.get(f"/preview/{address}.png").status_code == status
