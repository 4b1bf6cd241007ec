import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import FULL_DECK
from app.engine.errors import Unreadable
from app.engine.reading.notation import read_cards, read_move
from app.platform.web import words as voices
from app.platform.web.card_markup import written
from tests.words import refused

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)
any_text = st.text() | st.text('A210TJQKCDHSdeal♥♠\ufe0f\u00a0 ,;-"{}[]:#\n', max_size=20)

SPELLINGS = [str, str.lower, written, lambda card: written(card) + "\ufe0f", lambda card: f'"{card}"']
SEPARATORS = [" ", "\u00a0", ",", "; ", "\t", "\r\n", "\r", " # a note\n", ""]


@pytest.mark.parametrize(
    "text",
    [
        "AS TC 7H",
        "as 10c 7h",
        "A♠️ 10♣️ 7❤️",
        "A♤,10♧;7♡",
        "\ufeff“AS”\t‘10C’\r\n\r\n'7H'\n",
        "ＡＳ　１０Ｃ　７Ｈ",
        "ASTC7H",
        "A ♠ 10 ♣ 7 ♥",
        "# my deal\nAS TC # so far\n7H",
        '["AS", "10C", "7H"]',
        '{"accordion": ["AS", "10C", "7H"]}',
        '{\n  "accordion": [\n    "AS",\n    "10C",\n    "7H"\n  ]\n}\n',
    ],
)
def test_cards_are_read_however_they_are_typed(text):
    assert read_cards(text) == ("AS", "TC", "7H")


@settings(seeded, max_examples=60)
@given(st.permutations(FULL_DECK), st.randoms(use_true_random=True))
def test_spellings_may_be_mixed(deck, chance):
    text = "".join(chance.choice(SPELLINGS)(card) + chance.choice(SEPARATORS) for card in deck)
    assert read_cards(text) == tuple(deck)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"klondike": ["AS"]}', "A deal in JSON must look like"),
        ("AS TC 7", "Card 3, “7”, is not a card."),
        ("AS 7 TC", "Card 2, “7”, is not a card."),
        ("ASTC7X", "Card 3, “7X”, is not a card."),
        ("AS 10C 7H tc", "10♣ (TC) is there twice: as card 2 and card 4."),
    ],
)
def test_a_bad_card_is_named_with_its_place(text, why):
    with pytest.raises(Unreadable) as refusal:
        read_cards(text)
    assert voices.written().explain(refusal.value).startswith(why)


@seeded
@given(any_text)
def test_any_text_is_distinct_cards_or_a_printable_refusal(text):
    try:
        cards = read_cards(text)
    except Unreadable as refusal:
        assert voices.written().explain(refusal).isprintable()
    else:
        assert len(set(cards) & set(FULL_DECK)) == len(cards)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("th-7h", "TH-7H"),
        (" 10♥ → 7♥ ", "TH-7H"),
        ("TH 7H", "TH-7H"),
        ("kd", "KD"),
        ("7h-3", "7H-3"),
        ("Deal", "deal"),
        ("th7h", "TH-7H"),
        ("7h3", "7H-3"),
        ("H10-H7", "TH-7H"),
        ("ten of hearts onto 7 of hearts", "TH-7H"),
        ("🂺🂷", "TH-7H"),
        ("\u200e１０Ｈ－７Ｈ\n", "TH-7H"),
    ],
)
def test_a_move_is_read_however_it_is_typed(text, move):
    assert read_move(text) == move


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7H-",
        "7H-7S-7C",
        "1H",
        "undo",
        "7H-33",
        "7H-³",
        "²H-7H",
        "H23",
        "7H-DK",
        "7H<-7S",
        "KD #x",
        "kings",
    ],
)
def test_other_text_is_not_a_move(text):
    with refused(Unreadable, "is not a move"):
        read_move(text)


@seeded
@given(any_text)
def test_any_text_is_a_move_in_our_spelling_or_a_printable_refusal(text):
    try:
        move = read_move(text)
    except Unreadable as refusal:
        assert voices.written().explain(refusal).isprintable()
    else:
        assert read_move(move) == move


def test_a_long_move_is_refused_by_its_size():
    with refused(Unreadable, "is not a move"):
        read_move("7H" + "\u200b" * 200)
