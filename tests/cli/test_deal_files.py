import pytest

from app.cli.deal_files import read_deals
from app.engine.deals import numbered_deck
from app.engine.errors import Unreadable
from app.games.rule_sets import RULE_SETS
from tests.words import refused

DECKS = [numbered_deck(617), numbered_deck(5)]


@pytest.fixture
def read(tmp_path):
    def decks_in(contents):
        (tmp_path / "deals").write_bytes(contents)
        return [deal.deck for deal in read_deals(RULE_SETS["accordion"], str(tmp_path / "deals"))]

    return decks_in


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_spreadsheet_of_deals(read, encoding):
    table = ["Numéro;Cartes", *(f"{number};“{' '.join(deck)}”" for number, deck in enumerate(DECKS))]
    assert read("\r\n".join(table).encode(encoding)) == DECKS


@pytest.mark.parametrize(
    "contents",
    ["J♦ 2♦".encode(), "J♦ 2♦".encode("utf-16"), "JD–2D".encode("cp1252"), b"\x1b[31mJD\x1b[0m 2D"],
)
def test_a_few_bytes_are_enough(read, contents):
    assert read(contents) == [("JD", "2D")]


def test_an_accent_far_down_a_file_is_read(read):
    text = "# A note\n" * 30_000 + "JD\u00a02D # café"
    assert read(text.encode()) == read(text.encode("cp1252")) == [("JD", "2D")]


@pytest.mark.parametrize(
    ("contents", "why"),
    [
        ("4C ² 5C".encode("cp1252"), "Line 1: Card 2, “²”, is not a card"),
        ("4C … 5C".encode("cp1252"), "Card 2"),
        ("4C 5C".encode("utf-16")[:-1], "Card 2, “5\ufffd”"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not plain text"),
        (f"Deal 1: {' '.join(DECKS[0])}\nDeal 2: ERROR".encode(), "Line 2: “Deal 2: ERROR” has no cards"),
        (b"# only a note\n", "No cards"),
    ],
)
def test_bytes_that_are_not_cards_are_not_dropped(read, contents, why):
    with refused(Unreadable, why):
        read(contents)


@pytest.mark.parametrize("filling", [b"AS ", b"\x0c", b"# "])
def test_a_huge_line_is_refused_by_its_length(read, filling):
    with refused(Unreadable, "Line 2: A line may hold at most"):
        read(b"4C\n" + filling * 2**20)
