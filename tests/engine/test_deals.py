import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import FULL_DECK
from app.engine.deals import LAST_NUMBER, SHORT_NUMBERS, numbered_deck, random_number, read_deal_number
from app.engine.errors import Unreadable
from app.platform.web.words import written
from tests.words import refused

seeded = settings(derandomize=True, database=None, deadline=None)
numbers = st.integers(1, LAST_NUMBER)

# As PySolFC (commit 7a3d146a) deals them.
PYSOL_DEALS = {
    1: (
        "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C "
        "TS QH 4H AC 4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H"
    ),
    617: (
        "7D AD 5C 3S 5S 8C 2D AH TD 7S QD AC 6D 8H AS KH TH QC 3H 9D 6S 8D 3D TC KD 5H "
        "9S 3C 8S 7H 4D JS 4C QS 9C 9H 7C 6H 2C 2S 4S TS 2H 5D JC 6C JH QH JD KS KC 4H"
    ),
    31_999: (
        "JD JH AD QH KH 6S 6D JC AC TH AS 8H 9D 2H 8D 6H AH 7H 7C 5D 7S 6C QC JS 9C 3D "
        "5C 4C 2S 8S 3C 7D 5H 8C 4H TD TS 3H 4S KC TC 4D 9S 2C KD 9H KS 5S QS 2D QD 3S"
    ),
    32_000: (
        "7S 4D JS 8D 6D 3H 3D TH JC 3C 2C 5S 9D AC 9C 2S 4H 6S 8S 9S TS 9H KD QD 6H 7D "
        "5H QS AD QH TC 4C AH JD 4S JH TD 3S 7H 8C 6C 2H 2D 5D KS QC KH 5C 7C 8H KC AS"
    ),
    4_294_967_296: (
        "6C 9S AC 4H KH 3S KS 8S 7C TH 2D 6D AS 2S 4D KD 7H 5C 5H JS 5S JC 3H 6H QS 2H "
        "7D 9D JD 4S 8C AH JH 4C 5D QD 3C 2C 6S AD 9H TC 8D TS TD QC 9C 8H 7S QH 3D KC"
    ),
    9_007_199_254_740_993: (
        "6S 5S 6C 7C 9C TC 5D QC 5H KH 6H KS 2C 3C 8C AD QS 4C 8D KC QD 6D 4H JH 7D TS "
        "2D 9D 7H KD 5C AC 3H 3S AS 2H AH JS 4D 4S TD TH QH JC 8S 3D JD 9H 8H 7S 9S 2S"
    ),
    100_000_000_000_000_000_000: (
        "AC 2H 4H 9H QH 8H JH KH TD 9C QC 7H 4S JS QS 7C 5C KS 9S AS JC 8D 5D 7D KD AH "
        "3D 9D 4C AD JD 3H 3S 7S 3C 5S 2C TC 2D 2S TH 6D 6S 6C 5H KC 8S 6H QD TS 4D 8C"
    ),
}


@pytest.mark.parametrize("number", PYSOL_DEALS)
def test_a_number_deals_as_in_pysol(number):
    assert " ".join(numbered_deck(number)) == PYSOL_DEALS[number]


@seeded
@given(numbers)
def test_every_number_deals_one_whole_deck(number):
    assert sorted(numbered_deck(number)) == sorted(FULL_DECK)


def test_random_numbers_are_short_and_vary():
    drawn = {random_number() for _ in range(100)}
    assert len(drawn) > 90
    assert all(1 <= number < SHORT_NUMBERS for number in drawn)


@pytest.mark.parametrize(
    "text",
    [
        "1617",
        " 1617\n",
        "#1617",
        "# 1617",
        "001617",
        "1,617",
        "1.617",
        "1 617",
        "1\u202f617",
        "MS1617",
        "１６１７",
        "١٦١٧",
        "\u202d1617\u202c",
        "Deal 1617",
        "Game #1617",
        "№ 1617",
    ],
)
def test_a_number_is_read_however_it_is_typed(text):
    assert read_deal_number(text) == 1617


@seeded
@given(numbers, st.sampled_from(",. _'"))
def test_thousands_separators_are_read(number, mark):
    assert read_deal_number(f"{number:,}".replace(",", mark)) == number


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "not a deal number"),
        ("-5", "not a deal number"),
        ("1.5", "not a deal number"),
        ("10²", "“10²” is not a deal number"),
        ("①", "not a deal number"),
        ("1₀", "not a deal number"),
        ("0.617", "not a deal number"),
        ("617 # 2", "not a deal number"),
        ("1e9", "not a deal number"),
        ("9" * 5000, "not a deal number"),
        ("0", "run from 1 to"),
        (str(LAST_NUMBER + 1), "run from 1 to"),
        ("ms32000", "different deal"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_number_is_refused_with_the_cause(text, why):
    with refused(Unreadable, why):
        read_deal_number(text)


@settings(seeded, max_examples=400)
@given(st.text() | st.text("0123456789 ,._'#msſ-²٣１", max_size=30))
def test_any_text_is_a_number_in_range_or_a_printable_refusal(text):
    try:
        assert 1 <= read_deal_number(text) <= LAST_NUMBER
    except Unreadable as refusal:
        assert written().explain(refusal).isprintable()


def test_a_number_may_be_padded_with_zeros_to_the_longest_text():
    assert read_deal_number("617".zfill(200)) == 617
    with refused(Unreadable):
        read_deal_number("617".zfill(201))
