"""Gathers lines of typed text into decks.

Words are passed over only where they cannot be a lost card: in a comment, a label or a heading, or around
a deck that turns out to be whole. Any other word is refused by name.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from app.rules.cards import FULL_DECK, Card, Deck
from app.rules.errors import Unreadable
from app.rules.lines import (
    Line,
    Margin,
    check_is_a_row,
    ends_with_rank,
    read_line,
    starts_with_suit,
    why_not_a_card,
    without_prose_aces,
)
from app.rules.reason import Reason
from app.rules.spelling import Word, words_of

LONGEST_LINE = 20_000
_MOST_WORDS = 500  # For each deck. It bounds the time that any text can take.
_MOST_STRAYS = 3  # So few cards after a whole deck are repeats, not the start of another.
_OURS = {card: card for card in FULL_DECK}  # So that a long list of decks shares 52 strings.


def read_decks(lines: Iterable[str], whole: Deck = FULL_DECK) -> Iterator[Deck]:
    """One deal of any length, or any number of whole decks. Every refusal is an `on_line`."""
    reader = _Reader(whole)
    for line in _rejoined(_contents(lines)):
        try:
            yield from reader.read(line)
        except Unreadable as refusal:
            raise reader.doubtful_comment or _on_line(line.number, refusal.why) from None
    yield from reader.finish()


def _contents(lines: Iterable[str]) -> Iterator[Line]:
    for number, text in enumerate(lines, 1):
        if len(text) > LONGEST_LINE:
            raise _on_line(number, Reason("line_too_long", most=LONGEST_LINE))
        try:
            line = read_line(number, text) if text else None
        except Unreadable as refusal:
            raise _on_line(number, refusal.why) from None
        if line and (line.content or line.doubt):
            yield line


def _rejoined(lines: Iterable[Line]) -> Iterator[Line]:
    """Copied from a web page, a rank and its suit may be on a line each."""
    held = None
    for line in lines:
        if held and _splits_a_card(held.content, line.content):
            held = Line(held.number, f"{held.content} {line.content}", held.doubt or line.doubt)
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _splits_a_card(above: str, below: str) -> bool:
    return starts_with_suit(below) and ends_with_rank(above) and len(above) < LONGEST_LINE


def _on_line(number: int, why: Reason | str) -> Unreadable:
    is_placed = isinstance(why, Reason) and why.code == "on_line"
    return Unreadable(why if is_placed else Reason("on_line", line=number, why=why))


class _Reader:
    def __init__(self, whole: Deck) -> None:
        self.whole = whole
        self.nearly_whole = 0.75 * len(whole)
        self.last_deck: Deck = ()
        self.last_deck_line = 0
        self.line = 0
        self.is_table = False
        self.empty_row: Unreadable | None = None  # In a table of deals it is a deal gone missing.
        self._start_deck()

    def _start_deck(self) -> None:
        self.places: dict[Card, int] = {}
        self.last_card_line = 0
        self.words_left = _MOST_WORDS
        self.row_number = -1
        self.styles: dict[str, tuple[bool, str]] = {}
        self.doubt: tuple[int, Word, int] | None = None  # The first word that only a whole deck excuses.
        self.doubtful_comment: Unreadable | None = None  # Likewise, and the likeliest cause of any fault.

    def read(self, line: Line) -> Iterator[Deck]:
        self.line = line.number
        if line.doubt and not self.doubtful_comment:
            self.doubtful_comment = _on_line(line.number, line.doubt)
        if not self.places and (deck := self._clean_deck(line.content)):
            yield self._closed(deck)
        elif line.content:
            yield from self._read_words(line.content)

    def finish(self) -> Iterator[Deck]:
        if self.last_deck and self.is_table and self.empty_row:
            raise self.empty_row
        if self.last_deck and not self.places:
            return
        if self.doubtful_comment:
            raise self.doubtful_comment
        if self.last_deck:
            raise self._unfinished()
        if self.doubt:
            line, word, place = self.doubt
            if len(self.places) > self.nearly_whole:
                raise _on_line(line, Reason("word_and_gap", text=word.text, missing=self._missing()))
            raise _on_line(line, why_not_a_card(word.text, place))
        yield tuple(self.places)

    def _clean_deck(self, line: str) -> Deck | None:
        """A short cut for the long lists that programs write."""
        words = line.split()
        is_clean = len(words) == len(self.whole) and set(words) == set(self.whole)
        return tuple(map(_OURS.__getitem__, words)) if is_clean else None

    def _read_words(self, line: str) -> Iterator[Deck]:
        words = without_prose_aces(list(islice(words_of(line), self.words_left + 1)))
        self.words_left -= len(words) or 1
        if self.words_left < 0:
            raise Unreadable(Reason("too_many_words", most=_MOST_WORDS))
        cards = [word for word in words if word.spelled]
        check_is_a_row(line, cards)
        if self.places and len(cards) > max(self.nearly_whole, len(self.whole) - len(self.places)):
            raise self._unfinished()
        first = words.index(cards[0]) if cards else len(words)
        last = words.index(cards[-1]) + 1 if cards else len(words)
        if first:
            self._pass_over(Margin(line[: cards[0].start] if cards else line, words[:first]), bool(cards))
        for word in words[first:last]:
            self._add(word)
            if len(self.places) == len(self.whole):
                yield self._closed(tuple(self.places))
        if after := words[last:]:
            failed = Margin(line[cards[-1].end :], after).failed_card
            if failed or self.places:
                raise self._not_a_card(failed or after[0])

    def _pass_over(self, margin: Margin, has_cards: bool) -> None:
        if margin.is_label and margin.names_a_deal and self.places:
            raise self._unfinished()
        if margin.failed_card:
            raise self._not_a_card(margin.failed_card)
        if margin.is_table_row and has_cards:
            self.is_table = True
        elif margin.is_table_row and not self.empty_row:
            self.empty_row = _on_line(self.line, Reason("empty_row", text=margin.text.strip()))
        if margin.number is not None and has_cards:
            if margin.number <= self.row_number and self.places:
                raise Unreadable(Reason("rows_out_of_order", number=margin.number, after=self.row_number))
            self.row_number = margin.number
        if margin.is_label or (margin.is_heading and not has_cards and not self.places):
            return
        if self.places and margin.number is None:
            raise self._not_a_card(margin.words[0])
        self.doubt = self.doubt or (self.line, margin.words[0], len(self.places) + 1)

    def _add(self, word: Word) -> None:
        if not word.spelled:
            raise self._not_a_card(word)
        card, place = _OURS[word.spelled.card], len(self.places) + 1
        # Among 7H and KH, DK is likelier a German queen, and 1C a slip for 10C.
        self._keep_style("mixed_order", word.spelled.is_suit_first, word)
        self._keep_style("mixed_ranks", word.spelled.is_numbered, word)
        if card in self.places:
            raise Unreadable(Reason("card_twice", card=card, first=self.places[card], second=place))
        self.places[card] = place
        self.last_card_line = self.line

    def _keep_style(self, code: str, style: bool | None, word: Word) -> None:
        if style is not None:
            earlier_style, earlier = self.styles.setdefault(code, (style, word.text))
            if style != earlier_style:
                raise Unreadable(Reason(code, text=word.text, place=len(self.places) + 1, earlier=earlier))

    def _closed(self, deck: Deck) -> Deck:
        self.last_deck, self.last_deck_line = deck, self.line
        self._start_deck()
        return deck

    def _missing(self) -> list[Card]:
        return [card for card in self.whole if card not in self.places]

    def _not_a_card(self, word: Word) -> Unreadable:
        earlier = len(self.last_deck) if self.line == self.last_deck_line and not self.places else 0
        return Unreadable(why_not_a_card(word.text, earlier + len(self.places) + 1))

    def _unfinished(self) -> Unreadable:
        first, given = next(iter(self.places)), len(self.places)
        if given <= _MOST_STRAYS and first in (deck := self.last_deck):
            why = Reason("card_twice", card=first, first=deck.index(first) + 1, second=len(deck) + 1)
        else:
            why = Reason("deck_unfinished", first=first, given=given, missing=self._missing())
        return _on_line(self.last_card_line, why)
