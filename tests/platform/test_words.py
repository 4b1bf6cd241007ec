from concurrent.futures import ThreadPoolExecutor

import pytest
from jinja2 import DictLoader

from app.engine.reason import Reason
from app.games.accordion.rules import ACCORDION
from app.platform.web.words import drawn, spoken, written


@pytest.mark.parametrize(
    ("seconds", "words"), [(0, "0:00"), (61, "1:01"), (3599, "59:59"), (3600, "1:00:00"), (90_000, "1d 1h")]
)
def test_clock(seconds, words):
    assert written().figures.clock(seconds * 1000) == words


def test_ordinals():
    ranks = [1, 2, 3, 4, 11, 12, 21, 113, 1000]
    assert " ".join(map(written().figures.ordinal, ranks)) == "1st 2nd 3rd 4th 11th 12th 21st 113th 1,000th"


def test_a_card_is_drawn_written_or_spoken():
    reason = Reason("not_on_top", card="TH")
    assert (
        drawn()
        .say(reason, ACCORDION)
        .startswith('<span class="named H" role="img" aria-label="10 of hearts" translate="no">10<i>')
    )
    assert written().say(reason, ACCORDION) == "10♥ is not on top of a pile."
    assert spoken().move_words("QS-AD", ACCORDION) == "queen of spades onto ace of diamonds"


def test_what_a_player_typed_stays_text_even_if_it_looks_like_a_card():
    assert drawn().say(Reason("not_a_move", text="<b>10♥")).startswith("“&lt;b&gt;10♥” is not")


def test_requests_that_want_a_template_together_compile_it_once():
    templates = type(drawn().templates)(loader=DictLoader({"long": "{{ word }}" * 500}))
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(templates.get_template, ["long"] * 8))) == 1
