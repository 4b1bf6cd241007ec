"""Cards copied from elsewhere give the same deal as the clean form, or a message that names the cause."""

import json
import random
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import FULL_DECK, value_of
from app.engine.deals import numbered_deck
from app.engine.errors import Unreadable
from app.engine.reading.decks import read_decks
from app.engine.reading.notation import read_cards
from app.platform.web import words as voices
from app.platform.web.card_markup import written
from app.platform.web.card_names import card_names
from app.platform.web.languages import ENGLISH
from tests.words import refused

spoken = card_names(ENGLISH).__getitem__
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
DECK, OTHER = numbered_deck(617), numbered_deck(5)
LINE, OTHER_LINE = " ".join(DECK), " ".join(OTHER)
NAMES = dict(enumerate(["ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1))


def in_words(card):
    rank, _, suit = spoken(card).split()
    return f"{NAMES.get(value_of(card), rank)} of {suit}"


def rows(deck, width):
    return [" ".join(deck[first : first + width]) for first in range(0, len(deck), width)]


def numbered(lines, pattern):
    return "\n".join(pattern.format(number, line) for number, line in enumerate(lines, 1))


SPELLINGS = {
    "suit first": lambda card: card[::-1],
    "shape first": lambda card: written(card)[-1] + written(card)[:-1],
    "numbered": lambda card: f"{value_of(card)}{card[1]}",
    "suit and number": lambda card: f"{card[1].lower()}{value_of(card)}",
    "spoken": spoken,
    "words": lambda card: in_words(card).title(),
    "file names": lambda card: in_words(card).replace(" ", "_"),
    "camel case": lambda card: in_words(card).title().replace(" ", ""),
    "pictures": lambda card: unicodedata.lookup(f"playing card {in_words(card)}"),
    "two cells": lambda card: f'"{card[0]}","{card[1]}"',
    "two lines": lambda card: f"{written(card)[:-1]}\n{written(card)[-1]}",
    "short codes": lambda card: f"{card[0]}:{spoken(card).split()[-1]}:",
    "bold": lambda card: f"**{card}**",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_card_is_read_in_each_spelling(name):
    for separator in [" ", ", ", "\t", "\r\n", " | "]:
        assert read_cards(separator.join(map(SPELLINGS[name], DECK))) == DECK


@pytest.mark.parametrize("name", ["suit first", "shape first", "numbered", "suit and number", "pictures"])
def test_short_spellings_may_be_run_together(name):
    assert read_cards("".join(map(SPELLINGS[name], DECK))) == DECK


@pytest.mark.parametrize(
    "text",
    [
        "Friday’s puzzle\n\n" + numbered(rows(DECK, 13), "{}. {}"),
        "position,card\n" + numbered(DECK, "{},{}"),
        "position,card,remark\n" + numbered(DECK, "{},{},seen"),
        "n;rank;suit\n" + numbered([f"{card[0]};{card[1]}" for card in DECK], "{};{}"),
        f'sep=,\nid,date,cards,result\n617,2026-01-05,"{LINE}",won\n,,,\nTotal,1',
        f"6.17E+11,{LINE}",
        numbered(DECK, "{:.1E},{}"),
        f"Five Piles: {LINE}",
        f"Cards as dealt\n{LINE}\nsame as yesterday",
        f"Here is my deal, as promised: {LINE.lower()} Have fun",
        f"--- Accordion ---\n{LINE}\n=====",
        f"Hi all, try this one\n> {LINE}\nThanks!",
        numbered(rows(DECK, 13), "Row {}: {}"),
        numbered(rows(DECK, 13), "{}0. {}"),
        "card,value\n" + "\n".join(f"{card},{value_of(card)}" for card in DECK),
        "\n".join(row.replace(" ", "-") for row in rows(DECK, 5)),
        " - ".join(rows(DECK, 4)),
        ",,".join(rows(DECK, 13)),
        f"{LINE} # of spades",
        " | ".join(rows(DECK, 13)),
        " / ".join(rows(DECK, 5)),
        json.dumps({"accordion": DECK}, indent=2),
        f"#{OTHER_LINE}\n{LINE}\n#",
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_a_whole_deck_is_read_in_any_layout(text):
    assert read_cards(text) == DECK


@pytest.mark.parametrize(
    "text",
    [
        "[25/12/2026, 17:02] Sam: 9h, 10s and qd.",
        "Sunday's deal\n1) 9H TS\n2) QD",
        "rank,suit\n9,Hearts\n10,Spades\nQueen,Diamonds",
        "| Card | Card | Card |\n|---|---|---|\n| 9H | TS | QD |",
        "```\n- 9H\n- TS\n- QD\n```",
        "9️⃣♥️ 🔟♠️ Q♦️",
        "𝟗𝐇 \u2066TS\u2069 Q\u00adD",
        ":9h: :ts: :qd:",
        "9H-TS-QD",
        ",,9H,TS,,\n,,,\n\n\t\tQD\t\t",
        "Row 1:\t\t9H\t|\tTS\nRow 2:\t\t\nQD",
        "[17:02] Sam99: 9H\n[17:09] Sam99: TS\n[16:30] Sam99: QD",
        "Deal 617: 9H TS\nRow 2: QD",
        "617. 9H TS QD",
        "0. 9H\nTS\n1. QD",
        "# Club night\n9H TS QD # hearts first\n#♠5♣7",
        '```json\n// saved\n["9H", "TS", "QD"]\n```',
        "\x1b[1;31m9H\x1b[0m TS QD",
        "[9H] TS QD",
        "#617 as played\n9H TS QD # keep 9H free",
        "Row 1:\n9H TS\nRow 2:\nQD",
        "Cards:\n1. 9H\n2.\nTS\n3. QD",
        "Deal of 5th January\nSam: 9:hearts: 10:spades: Q:diamonds:",
        "the nine of hearts, the ten of spades and then the queen of diamonds",
        "#617\n#my deal\n## 2C\n9H TS #so far\nQD# 2C 3C",
    ],
)
def test_a_short_row_is_read_from_chat_forums_and_spreadsheets(text):
    assert read_cards(text) == ("9H", "TS", "QD")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("4C #S 2D", "“#S” is not a card, and its # would hide"),
        ("4C 2D #♠", "“#♠”"),
        ("4C\n#N/A\n5C", "Line 2: Card 2, “#N/A”"),
        (f"1,lost in the post\n2,{LINE}", "Line 1: “1,lost in the post” has no cards"),
        (f"Deal 1: {LINE}\nDeal 2: ERROR", "Line 2: “Deal 2: ERROR” has no cards"),
        (f"Deal 1: {LINE}\nDeal 2: ERROR\nDeal 3: {OTHER_LINE}", "Line 2: “Deal 2: ERROR” has no cards"),
        ("5:hearts:\n10:diamons:\n5:spades:", "Line 2: Card 2, “diamons”"),
        ("10:diamons: 5:spades:", "Card 1, “diamons”"),
        ("Card 1: 1OH\nCard 2: 5H\nCard 3: 5S", "Line 1: Card 1, “1OH”"),
        ("Card 1: 1OH, Card 2: 5H", "Card 1, “1OH”"),
        ("First card:\nSecond card: 5H", "Line 1: “First card:” has no card after it"),
        ("My cards are 1OH,\n5H 5S", "Line 1: Card 1"),
        ("1. 5H\n2.\n3. 9D", "Line 2: “2.” has no card after it"),
        ("7. 5H 9D", "Row 1 is missing before “7.”"),
        ("4C #keep 9H free", "“#keep”"),
        ("QH on 6H", "These are moves, not a deal: “QH on 6H”"),
        ("5D with 8C", "These are moves"),
        ("KC-KS 5S-3S KC-3S", "These are moves, not a deal: “KC-KS”"),
        ("QH->6H\n5S->3S\nQH->3S", "Line 1: These are moves"),
        ("KS deal 5D-8C deal", "These are moves, not a deal: “5D-8C”"),
        ("1. Move queen of hearts onto 6♥", "These are moves"),
        ("KC-KS 5S-3S", "These are moves, not a deal: “KC-KS”"),
        ("1. KC-KS", "These are moves"),
        ("KC-KS+5S-3S", "These are moves"),
        ("1. K♣ → K♠\n2. 5♠ → 3♠", "Line 1: These are moves, not a deal: “K♣ → K♠”"),
        ("KD, KC, 5D+8C", "These are moves, not a deal: “5D+8C”"),
        (" ".join(row.replace(" ", "-") for row in rows(DECK, 2)), "These are moves"),
        ("9 of hearts, # of spades, 5 of clubs", "“# of spades” is not a card, and its # would hide"),
        ("9 ♥\n# ♠\n5 ♣", "Line 2: “# ♠”"),
        ('"9","H"\n"#","S"', "Line 2: “#"),
        ("9♥\n#♠5♣7♥", "Line 2: “#♠5♣7♥”"),
        ("1. 4C\n1. 5C", "Line 2: “1.” comes after “1.”"),
        ("Row 1: 4C\nRow 2: 5C\nRow 2: 6C", "Line 3: “Row 2:” comes after “Row 2:”"),
        ("card,place\n" + "\n".join(f"{c},{DECK.index(c) + 1}" for c in FULL_DECK), "comes after"),
        ("4C#S2D", "“#S2D”"),
        ("4:clubs:\n#:spades:", "Line 2: “#:spades:”"),
        ("#12 4C 5C\n6C", "“#12”"),
        ("#617 4C (won)\n6C", "“#617”"),
        ("#monday 4C 5C!\n6C", "“#monday”"),
        ("4C\nthen maybe as well\n5C", "“maybe”"),
        ("4C #5C 6C", "“#5C”"),
        ("4C ²H", "“²H”, is not a card. It has the character “superscript two”"),
        ("4C 2D²", "“2D²”"),
        ("4C К♥", "cyrillic capital letter ka"),
        ("4C 🂬", "knight of spades"),
        ("4C BS DS", "“BS”, is not a card. Use English letters: J for jack, Q for queen, K for king"),
        ("V♠ R♥\n4C", "Line 1: Card 1, “V♠”, is not a card. Use English letters"),
        ("7H KH DK", "Card 3, “DK”, is the other way round from “7H”"),
        ("AS 1C 7H", "Card 2, “1C”, and “AS” mix two ways"),
        ("4C 14S", "“14S”"),
        ("4C kings", "“kings”"),
        ("4C ... 5C", "“…”"),
        ("4C ?? 5C", "“??”"),
        ("♠AKQ ♥J5", "“♠AKQ”"),
        ("7 4C 5C", "Card 1, “7”, is not a card. A card needs a rank and a suit"),
        ("4C\n7\n5C", "Card 2, “7”"),
        ("4C\n7", "Line 2: Card 2, “7”"),
        ("Herz Dame\n4C", "Line 1: Card 1, “Herz”"),
        ("4C\nsevn of harts\n5C", "Line 2: Card 2, “sevn”"),
        ("4C 5C please", "“please”, is not a card"),
        ("4C 5C | 6S", "“|” seems to mark piles, and piles cannot be typed"),
        ('[["4C", "5C"], ["6S"]]', "piles cannot be typed"),
        ("Pile 1: 4C 5C\nPile 2: 6S", "“Pile 1:” seems to mark piles"),
        ("Founds: H-2 C-A", "“Founds:”"),
        ("--- Tableau Piles ---\n" + LINE, "“--- Tableau” seems to mark piles"),
        ("Talon: 4C 5C", "“Talon:”"),
        (": 4C 5C\n: 6S", "piles cannot be typed"),
        ("<4C> 5C", "“<4C>”"),
        ("2. 4C\n1. 5C", "Line 2: “1.” comes after “2.”"),
        ("Deal 1: 4C 5C\nDeal 2: 6S", "several deals"),
        ("Accordion, 4 typed cards: lost. The best possible is 3 piles left.\n   1. 5H-5S", "a solution"),
        ("   1. 5H-9H  2D-3D", "a solution"),
        ('{"deal": null, "moves": ["5H-5S"]}', "This has “deal”"),
        ('{\n"accordion": ["4C"],\n"stock": ["5C"]\n}', "This has “stock”"),
        (f"{LINE} Joker", "no jokers"),
        (f"{LINE} ZZ", "Card 53, “ZZ”"),
        (f"{LINE} 7D", "is there twice: as card 1 and card 53"),
        (f"{LINE} 4C 5C 6C 7C", "Those that start with 4♣ (4C) end after card 4"),
        (f"1,{LINE[3:]}", "“1” is not a card, and the rest are not a whole deck. Missing: 7♦"),
        (" | ".join([" ".join(DECK[:30]), " ".join(DECK[30:])]), "piles cannot be typed"),
        ("word " * 600, "over 500 words"),
        ("#\n" * 600, "over 500 lines"),
        ("x" * 30_000, "at most 20,000 characters"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_nothing_is_dropped_or_guessed_at(text, why):
    with refused(Unreadable, why):
        read_cards(text)


@pytest.mark.parametrize(
    ("form", "names"),
    [
        *((form, "1 2 3 4") for form in ["{}.", "({})", "Row {}:", "Row {}:\n", "Row {} of 4:", "第{}行目:"]),
        ("[17:02] Sam99, row {}:", "1 2 3 4"),
        ("{} row:", "1st 2nd 3rd 4th"),
        ("{} row:", "First Second Third Fourth"),
        ("Row {}:", "one two three four"),
        ("Row {}:", "A B C D"),
        ("Row {}:", "I II III IV"),
    ],
    ids=ascii,
)
def test_rows_are_in_order_and_none_is_left_out_however_they_are_labelled(form, names):
    def read(*numbers):
        lines = [
            f"{form.format(name)} {row}" for name, row in zip(names.split(), rows(DECK, 13), strict=True)
        ]
        return read_cards("\n".join(lines[number - 1] for number in numbers))

    assert read(1, 2, 3, 4) == DECK
    assert read(1, 2) == DECK[:26]
    for numbers, why in [
        ((2, 1, 3, 4), "comes after"),
        ((1, 3, 2), "comes after"),
        ((1, 2, 4), "Row 3 is missing"),
        ((2, 3, 4), "Row 1 is missing"),
    ]:
        with refused(Unreadable, why):
            read(*numbers)


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " | ", " / "], ids=repr)
@pytest.mark.parametrize("cell", ["", " ", '""', "-"], ids=repr)
def test_an_empty_cell_between_cards_is_refused(separator, cell):
    with refused(Unreadable, "There is an empty cell after “9H”"):
        read_cards(separator.join(["9H", cell, "5D"]))
    with refused(Unreadable, "There is an empty cell after “7D”"):
        read_cards(separator.join([DECK[0], cell, *DECK[2:]]))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join([*rows(DECK, 26), *rows(OTHER, 26), "#"]),
        f"deal,cards\n617,{LINE}\n5,{OTHER_LINE}",
        "\n".join(["Deal 617", *rows(DECK, 13), "", "Deal 5", *rows(OTHER, 13)]),
        "\n".join(json.dumps({"accordion": deck}) for deck in (DECK, OTHER)),
        f"{LINE} {OTHER_LINE}",
        f"Monday\n{LINE}\nTuesday\n{OTHER_LINE}",
        f"Club night\nNuméro;Cartes\n617;{LINE}\n5;{OTHER_LINE}\nTotal;2",
    ],
    ids=["two lines each", "table", "titled", "json lines", "one line", "any titles", "any header"],
)
def test_several_decks_are_a_list_but_not_one_deal(text):
    assert read_decks(text.splitlines()) == [DECK, OTHER]
    with refused(Unreadable, "several deals"):
        read_cards(text)


@pytest.mark.parametrize(
    "comment", ["#was 7H", "#617 starts with 7D", "#hearts win", "#line " + "5H-9H 5D-5H " * 20], ids=len
)
@pytest.mark.parametrize("layout", ["{0}\n{1} {2}", "{1} {0}\n{2}", "{1}\n{0}\n{2}", "{1} {2} {0}"])
def test_a_comment_that_names_cards_is_passed_over_beside_a_whole_deck(comment, layout):
    texts = [layout.format(comment, *rows(deck, 26)) for deck in (DECK, OTHER)]
    assert read_cards(texts[0]) == DECK
    assert read_decks("\n".join(texts).splitlines()) == [DECK, OTHER]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (f"#5 {OTHER_LINE}", "#5"),
        (f"Sam: #5 {OTHER_LINE}", "#5"),
        ("#5 " + "-".join(OTHER), "#5"),
        (f"{LINE} #5 {OTHER_LINE}", "#5"),
        (OTHER_LINE.replace("3D", "#D"), "#D"),
        (f"#5 {OTHER[0]}\n" + " ".join(OTHER[1:]), "#5"),
    ],
    ids=lambda text: text[:8],
)
@pytest.mark.parametrize("after", [[], [LINE]], ids=["last", "between"])
def test_whole_decks_do_not_excuse_a_comment_that_hides_part_of_another(line, named, after):
    with refused(Unreadable, f"Line 2: “{named}” is not a card, and its # would hide"):
        read_decks([LINE, *line.splitlines(), *after])


def test_a_short_line_in_a_list_does_not_borrow_from_the_next():
    lines = [" ".join(DECK[1:]), LINE]
    with refused(Unreadable, "Line 1: This seems to be several deals"):
        read_decks(lines)


def refusal_of(text):
    try:
        read_decks(text.split("\n"))
    except Unreadable as refusal:
        return voices.written().explain(refusal)
    pytest.fail(f"Read without a word: {text!r}")


def line_named(sentence):
    return int(re.match(r"Line (\d+): ", sentence)[1])


NO_CARDS = ["ERROR", "??", "...", "#N/A", "#REF!", "timed out", "null", "0", "1OH", "Joker"]
# The text above the cards, the form of each, and what stands between two.
CARD_LAYOUTS = [
    ("", "{card}", " "),
    ("", "{card}", "\n"),
    ("Sunday's deal\n", "{card}", ",\n"),
    ("", "{number}. {card}", "\n"),
    ("", "Card {number}: {card}", "\n"),
    ("Cards:\n", "Row {number}:\n{card}", "\n"),
    ("[17:02] Sam: ", "{card}", ", "),
]


@pytest.mark.parametrize("layout", CARD_LAYOUTS, ids=repr)
@pytest.mark.parametrize("name", ["numbered", "suit first", "spoken", "short codes", "two cells"])
def test_a_damaged_card_is_refused_on_its_line_and_never_dropped(name, layout):
    heading, form, separator = layout
    chance = random.Random(f"{name} {layout}")
    for _ in range(40):
        deck = chance.sample(FULL_DECK, chance.choice([2, 3, 5, 5, 8, 52]))
        cards, place = [*map(SPELLINGS[name], deck)], chance.choice([0, 1, len(deck) - 1])
        card = cards[place]
        at, key = chance.randrange(len(card)), chance.choice("xO0l?.:)é²")
        slips = [card[:at] + key + card[at + 1 :], card[:at] + card[at + 1 :], card[:at] + key + card[at:]]
        cards[place] = chance.choice([*slips, *slips, chance.choice(NO_CARDS)])
        items = [form.format(number=number, card=card) for number, card in enumerate(cards, 1)]
        text = heading + separator.join(items)
        try:
            (read,) = read_decks(text.split("\n"))
        except Unreadable:
            sentence = refusal_of(text)
            line = (heading + separator.join(items[: place + 1])).count("\n") + 1
            # A slip may make another card, which is found out only when it clashes with a later one.
            assert abs(line_named(sentence) - line) <= 1 or re.search("twice|way", sentence), sentence
        else:
            assert len(read) == len(deck), repr(text)


DEAL_LAYOUTS = [
    ("", "{deck}"),
    ("deal,cards\n", "{number},{deck},won"),
    ("Numéro;Cartes\n", "Game {number};{deck}"),
    ("cards\n", "{deck}"),
    ("name,cards\n", "{day},{deck}"),
    ("", "Deal {number}: {deck}"),
    ("", "Deal {number} {deck}"),
    ("", "{number}. {deck}"),
    ("", "{day}: {deck}"),
    ("My deals\n", "Deal {number}\n{deck}\n"),
    ("", "{day}\n{deck}"),
    ("", "{day}'s deal\n{deck}"),
]


@pytest.mark.parametrize("layout", DEAL_LAYOUTS, ids=repr)
@pytest.mark.parametrize("width", [26, 52])
def test_a_damaged_deal_is_refused_on_its_line_and_never_dropped(layout, width):
    heading, form = layout
    chance = random.Random(f"{layout} {width}")

    def text_of(decks):
        days = enumerate(zip(["Monday", "Tuesday", "Friday"], decks, strict=False), 1)
        return heading + "\n".join(form.format(number=n, day=day, deck=deck) for n, (day, deck) in days)

    for count, place in [(2, 0), (2, 1), (3, 0), (3, 1), (3, 2)]:
        decks = [tuple(chance.sample(FULL_DECK, 52)) for _ in range(count)]
        typed = ["\n".join(rows(deck, width)) for deck in decks]
        assert read_decks(text_of(typed).split("\n")) == decks
        cut_short = typed[place][: 3 * chance.randrange(4, 51)]
        leaves_a_trace = form not in (
            "{deck}",
            "{day}'s deal\n{deck}",
        )  # When the cards are deleted outright.
        for damage in [*NO_CARDS, cut_short, *([""] if leaves_a_trace else [])]:
            damaged = [*typed[:place], damage, *typed[place + 1 :]]
            line = line_named(refusal_of(text_of(damaged)))
            first, last = (text_of(damaged[:upto]).count("\n") + 1 for upto in (place, place + 1))
            assert first <= line <= last or damage == cut_short, repr(text_of(damaged))


PIECES = ["7", "1", "10", "K", "H", "s", "♥", "ace", "of", "clubs", "deal", "²", "🂡", *' \n#.:|,-"{']


@seeded
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_jumble_is_cards_or_a_sentence(text):
    try:
        assert set(read_cards(text)) <= set(FULL_DECK)
    except Unreadable as refusal:
        assert voices.drawn().explain(refusal).endswith(".")


def test_a_refusal_on_a_page_shows_markup_as_text():
    with pytest.raises(Unreadable) as caught:
        read_cards("4C\n<b 5C")
    assert "Line 2: Card 2, “&lt;b”" in voices.drawn().explain(caught.value)
