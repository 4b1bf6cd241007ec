import io
import json
import sys

import pytest

from app.cli import main
from app.cli.solve_report import win_rate_interval
from app.engine.deals import numbered_deck
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from tests.engine.known_deals import FIVE_PILES_BEST, SLOW_TO_PROVE_LOST

DECKS = [" ".join(numbered_deck(number)) for number in (1, 2, 3)]


@pytest.fixture
def solve(capsys):
    def run(*arguments):
        assert main(["solve", *map(str, arguments)]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return (
            [json.loads(line) for line in printed.out.splitlines()] if "--json" in arguments else printed.out
        )

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        status = main(["solve", *map(str, arguments)])
        printed = capsys.readouterr()
        assert (status, printed.out) == (2, "")
        return printed.err

    return run


@pytest.fixture
def file(tmp_path):
    def saved(text, encoding="utf-8"):
        (tmp_path / "deals.txt").write_bytes(text.encode(encoding))
        return tmp_path / "deals.txt"

    return saved


def test_one_deal_prints_a_solution_that_can_be_played(solve):
    heading, *lines = solve("accordion", "#617").splitlines()
    assert heading == "Accordion, deal 617: winnable in 51 moves."
    game = Game(Deal.numbered(RULE_SETS["accordion"], 617))
    for move in (move for line in lines for move in line.split()[1:]):
        game = game.play(move)
    assert game.outcome.status == "won"


def test_options_may_come_before_the_number(solve):
    assert solve("accordion", "--json", 10**20)[0]["deal"] == "100000000000000000000"


def test_it_says_how_many_cards_it_read(solve, file):
    assert solve("accordion", "--cards", "9H 5H 5D").startswith("Accordion, 3 typed cards: winnable")
    assert solve("accordion", "--cards", "9H 5H 5D", "--json")[0]["card_count"] == 3
    assert "Typed deal 2, 52 cards: " in solve("accordion", "--file", file("\n".join(DECKS)))


def test_lost_and_unknown_are_told_apart(solve):
    assert "lost. The best possible is 3 piles left." in solve("accordion", "--cards", "5♠ 6♦ 9♥ 5♥")
    assert "unknown" in solve("accordion", "--cards", SLOW_TO_PROVE_LOST, "--seconds", 0.01)


@pytest.mark.parametrize("jobs", [["--jobs", 1], ["--jobs", 2], ["--jobs"]])
def test_a_range_gives_a_line_of_json_for_each_deal_in_order(solve, jobs):
    results = solve("five-piles", "1..20", "--json", *jobs)
    assert list(results[0]) == ["deal", "verdict", "score", "proved", "moves", "seconds", "card_count"]
    assert [result["deal"] for result in results] == [str(number) for number in range(1, 21)]
    assert tuple(result["score"] for result in results) == FIVE_PILES_BEST
    for result in results:
        deal = Deal.numbered(RULE_SETS["five-piles"], int(result["deal"]))
        assert Game(deal, tuple(result["moves"])).position.score == result["score"]


def test_a_range_ends_with_the_win_rate(solve):
    printed = solve("five-piles", "1..20")
    assert "Deal 3: lost. The best possible is 14 cards left." in printed
    assert "20 deals: 3 winnable, 17 lost, 0 unknown" in printed
    assert printed.endswith("Win rate 15.0% (95% interval 5.2% to 36.0%).\n")


def test_the_interval_allows_for_unknown_deals():
    assert win_rate_interval(50, 0, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert win_rate_interval(50, 50, 100) == pytest.approx((0.4038, 1), abs=1e-4)


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["solve", "accordion", "1..3"]) == 0
    assert "0/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_of_deals_is_read_however_it_was_saved(solve, file, encoding, line_end):
    lines = ["# Three deals", DECKS[0].replace(" ", "\u00a0"), "", f"{DECKS[1]} # AS note", ",,,", DECKS[2]]
    results = solve("five-piles", "--json", "--file", file(line_end.join(lines), encoding))
    assert [(result["deal"], result["score"]) for result in results] == [(None, 36), (None, 26), (None, 14)]


@pytest.mark.parametrize("width", [1, 13, 51, 52])
def test_standard_input_may_hold_one_deal_in_any_layout(solve, monkeypatch, width):
    cards = DECKS[2].split()
    text = "\n".join(" ".join(cards[first : first + width]) for first in range(0, 52, width))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert [result["score"] for result in solve("five-piles", "--json", "--file", "-")] == [14]


@pytest.mark.parametrize(
    ("second", "why"),
    [
        (DECKS[1].replace("KC", "KX"), "Line 3: Card 3, “KX”, is not a card."),
        (DECKS[1].replace("KC", "QD"), "Line 3: Q♦ (QD) is there twice: as card 1 and card 3."),
        (DECKS[1].replace("KC", ""), "end after card 51. Missing: K♣ (KC)."),
    ],
    ids=["unknown", "repeated", "missing"],
)
def test_a_slip_in_a_list_is_named_with_its_line(refusal, file, second, why):
    assert why in refusal("accordion", "--file", file(f"{DECKS[0]}\n\n{second}\n"))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("klondike 1", "no game called “klondike”"),
        ("accordion", "exactly one of"),
        ("accordion 1 --cards AS", "exactly one of"),
        ("accordion 0", "run from 1 to"),
        ("accordion 9..3", "runs backwards"),
        ("accordion 1..", "not a range"),
        ("accordion 1-100", "FIRST..LAST"),
        ("accordion 1..x", "“x” is not a deal number"),
        ("accordion --cards=", "No cards were given"),
        ("five-piles --cards AS", "needs all 52 cards"),
        ("accordion --file no-such-file", "Cannot read no-such-file"),
        ("accordion 1 --seconds 0", "'--seconds': 0.0 is not in the range"),
        ("accordion 1 --seconds inf", "'--seconds': inf is not in the range"),
        ("accordion 1 --seconds nan", "'--seconds': nan is not a number"),
        ("accordion 1 --jobs 0", "'--jobs': 0 is not in the range"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(refusal, arguments, why):
    assert why in refusal(*arguments.split())
