"""Gathers lines of typed text into deals, and refuses text that may have been a card or a deal.

Other text may stand beside a whole deck, since no card can be missing. Beside fewer cards, it is refused.
In a list of decks, a line without cards is refused unless it is a header, a title or a total.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from app.engine.cards import FULL_DECK, Card, Deck
from app.engine.errors import Unreadable
from app.engine.reading.layout import Row, check_layout, taken_for_moves
from app.engine.reading.lines import Parts, TypedLine, is_heading, label_end, on_line, read_lines, row_parts
from app.engine.reading.spelling import FLAGS, Word, is_like_a_card, why_not_a_card
from app.engine.reason import Reason

_MOST_WORDS = 500  # For each deck. It bounds the time that any text can take.
_MOST_REPEATS = 3  # Up to this many cards after a whole deck are called repeats, not a second deal.
_OURS = {card: card for card in FULL_DECK}  # So that a long list of decks shares 52 strings.
_NAMES_A_DEAL = re.compile(r"\b(?:deal|deck|game|accordion)\b", FLAGS)
_NUMBERED = re.compile(r"\W*+(?:(?:deal|deck|game)\W*+)?\d++(?![:/-]\d)", FLAGS)  # Not a date or a time.
_TOTAL = re.compile(r"\W*total\b", FLAGS)

# The lines without cards above a deck, its name (such as “617,” or “Deal 2:”), and its cards.
_Passage = tuple[list[TypedLine], str, Deck]


def read_deck(texts: Iterable[str]) -> Deck:
    """Reads one deal of any length, and refuses a second."""
    passages = _passages(texts, FULL_DECK)
    (above, name, deck), (below, _, second) = next(passages), next(passages, ([], "", ()))
    if _NUMBERED.match(name):
        _refuse_lost_deals(line for line in above + below if _NUMBERED.match(line.text))
    if second:
        raise Unreadable(Reason("several_deals", second=second[0]))
    return deck


def read_decks(texts: Iterable[str], whole: Deck = FULL_DECK) -> list[Deck]:
    """Reads one deal of any length, or a list of whole decks with none missing."""
    *passages, (below, _, short_deal) = _passages(texts, whole)
    if not passages:
        return [short_deal]
    aboves, names, decks = zip(*passages, strict=True)
    are_numbered = all(map(_NUMBERED.match, names))
    are_titled = not are_numbered and _are_titled(aboves)
    header, *between = (above[:-1] if are_titled else above for above in aboves)
    _refuse_lost_deals(line for line in below if not _TOTAL.match(line.text))
    _refuse_lost_deals(line for lines in between for line in lines)
    _refuse_lost_deals(line for line in header if _NUMBERED.match(line.text))
    if not are_numbered:  # In a numbered list, a missing deal would leave its number, as checked above.
        start = next((place for place, line in enumerate(aboves[0]) if is_heading(line.text)), 0)
        _refuse_lost_deals(line for line in header[start:] if not is_heading(line.text))
    return list(decks)


def _are_titled(aboves: tuple[list[TypedLine], ...]) -> bool:
    """Tells whether the line above each deck is its title.

    If only the first is a heading, it heads the whole list, and the others may be deals that went missing.
    """
    if not all(aboves):
        return False
    first, *others = (is_heading(above[-1].text) for above in aboves)
    return (all(others) or not first) if others else first


def _refuse_lost_deals(lines: Iterable[TypedLine]) -> None:
    for line in lines:
        raise on_line(line.number, Reason("lost_deal", text=line.text.strip()))


def _passages(texts: Iterable[str], whole: Deck) -> Iterator[_Passage]:
    """Gives each whole deck, and last a passage for the rest: a short deal, or the lines below the decks."""
    deal, everything = _Deal(whole, ()), set(whole)
    for line in read_lines(texts):
        if not deal.places and len(clean := line.text.split()) == len(whole) and set(clean) == everything:
            deck = tuple(map(_OURS.__getitem__, clean))  # A short cut for the long lists that programs write.
            yield deal.above, "", deck
            deal = _Deal(whole, deck)
            continue
        try:
            parts = deal.start_line(line)
            count = len(deal.places)
            for place, word in enumerate(parts.cards):
                if not word.spelled:
                    words = takewhile(lambda word: not word.spelled, parts.cards[place:])
                    raise Unreadable(why_not_a_card(words, count + place + 1))
                deal.add(word, line.number)
                if len(deal.places) == len(whole):
                    check_layout(deal.rows, is_whole=True)
                    yield deal.above, deal.name, tuple(deal.places)
                    deal = _Deal(whole, tuple(deal.places))
            if parts.after:
                deal.pass_over(line, parts.after, count + len(parts.cards) + 1)
        except Unreadable as refusal:
            raise deal.doubt or taken_for_moves(deal.rows) or on_line(line.number, refusal.why) from None
    if deal.places or not deal.previous:
        deal.check_nothing_was_passed_over()
        check_layout(deal.rows, is_whole=False)
    yield deal.above, "", tuple(deal.places)


class _Deal:
    """The cards of one deal so far, and what stood beside them."""

    def __init__(self, whole: Deck, previous: Deck) -> None:
        self.whole, self.previous = whole, previous
        self.places: dict[Card, int] = {}
        self.above: list[TypedLine] = []
        self.name = ""
        # Text, by line, that only a whole deck may have beside it.
        self.strays: list[tuple[int, Reason]] = []
        self.doubt: Unreadable | None = None  # A comment that may hide a card is blamed for any later fault.
        self.rows: list[Row] = []
        self.styles: dict[str, tuple[bool, str]] = {}
        self.words_left, self.last_line = _MOST_WORDS, 0

    def start_line(self, line: TypedLine) -> Parts:
        """Splits a line, and checks everything in it that comes before its first card."""
        self.doubt = self.doubt or line.doubt
        front, before, cards, after = parts = row_parts(line.text, self.words_left + 1)
        self.words_left -= len(before + cards + after) or 1
        if self.words_left < 0:
            raise Unreadable(Reason("too_many_words", most=_MOST_WORDS))
        label, place = label_end(front), len(self.places) + 1
        words = [word for word in before if word.end > label]
        is_too_long = len(cards) > max(0.75 * len(self.whole), len(self.whole) - len(self.places))
        if self.places and (is_too_long or (not words and _NAMES_A_DEAL.search(front))):
            raise self._unfinished()
        if cards:
            self.rows.append(Row(line.number, line.text, front, [word for word in cards if word.spelled]))
        if not self.places and (len(cards) >= len(self.whole) or (cards and _NAMES_A_DEAL.search(front))):
            self.name = front
        if before and not cards:
            if self.places and words:
                raise Unreadable(why_not_a_card(words, place))
            if not self.places:
                self.above.append(line)
                if is_heading(front):
                    return parts
            if not words:
                self.strays.append((line.number, Reason("bare_label", text=front.strip())))
        if words:
            self.pass_over(line, words, place)
        return parts

    def pass_over(self, line: TypedLine, words: list[Word], place: int) -> None:
        if is_like_a_card(words):
            raise Unreadable(why_not_a_card(words, place))
        self.strays.append((line.number, why_not_a_card(words, place)))

    def add(self, word: Word, line_number: int) -> None:
        assert word.spelled
        (card, is_suit_first, is_numbered), place = word.spelled, len(self.places) + 1
        # A deal keeps to one style: beside KH, DK may be a German queen, and 1C may be a slip for 10C.
        for code, style in ("mixed_order", is_suit_first), ("mixed_ranks", is_numbered):
            if style is not None and self.styles.setdefault(code, (style, word.text))[0] != style:
                raise Unreadable(Reason(code, text=word.text, place=place, earlier=self.styles[code][1]))
        if card in self.places:
            raise Unreadable(Reason("card_twice", card=card, first=self.places[card], second=place))
        self.places[_OURS[card]], self.last_line = place, line_number

    def check_nothing_was_passed_over(self) -> None:
        """Refuses a deal that is not a whole deck, unless it stands alone with only labels and headings."""
        if self.doubt or self.previous:
            raise self.doubt or self._unfinished()
        if self.strays and len(self.places) > 0.75 * len(self.whole):
            number, why = self.strays[-1]
            raise on_line(number, Reason("word_and_gap", text=why.about["text"], missing=self._missing()))
        if self.strays:
            raise on_line(*self.strays[0])

    def _missing(self) -> list[Card]:
        return [card for card in self.whole if card not in self.places]

    def _unfinished(self) -> Unreadable:
        first, given = next(iter(self.places)), len(self.places)
        if given <= _MOST_REPEATS and first in (deck := self.previous):
            why = Reason("card_twice", card=first, first=deck.index(first) + 1, second=len(deck) + 1)
        else:
            why = Reason("deck_unfinished", first=first, given=given, missing=self._missing())
        return on_line(self.last_line, why)
