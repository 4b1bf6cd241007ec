import pytest

from app.web.views.cards import with_drawn_suits, with_spoken_suits
from app.web.views.words import clock, ordinal


@pytest.mark.parametrize(
    ("seconds", "words"), [(0, "0:00"), (61, "1:01"), (3599, "59:59"), (3600, "1:00:00"), (90_000, "1d 1h")]
)
def test_clock(seconds, words):
    assert clock(seconds * 1000) == words


def test_ordinals():
    ranks = [1, 2, 3, 4, 11, 12, 21, 113, 1000, None]
    assert " ".join(map(ordinal, ranks)) == "1st 2nd 3rd 4th 11th 12th 21st 113th 1,000th 1,000+"


def test_suits_are_drawn_or_spoken_and_the_rest_stays_text():
    drawn = with_drawn_suits("<b>10♥")
    assert drawn.startswith('&lt;b&gt;<span class="named H" role="img" aria-label="10 of hearts">10<i>')
    assert with_spoken_suits("Q♠ onto A♦") == "queen of spades onto ace of diamonds"
