"""`idle-year solve`, as docs/solver.md gives it."""

import json
import re
import signal

import pytest

from tests.release.client import assert_holds
from tests.release.command import NO_DATABASE, output, refused, started
from tests.release.known import LOST_ROW, PYSOL_DEALS, SLOW_TO_PROVE_LOST

# The fewest cards left in Five Piles deals 1, 2, 3 and so on, by a separate exhaustive search.
FIVE_PILES_BEST = [36, 26, 14, 10, 28, 16, 34, 24, 30, 0, 0, 12, 28, 24, 36, 26, 26, 30, 0, 32]
MOVE = re.compile(r"\b[2-9TJQKA][CDHS]-[2-9TJQKA][CDHS]\b")


def solve(*arguments):
    return output(NO_DATABASE, "solve", *arguments)


def solutions(*arguments):
    return [json.loads(line) for line in solve(*arguments).splitlines()]


def test_one_deal_is_told_with_its_moves():
    printed = solve("accordion", "#617")
    assert "winnable" in printed and len(MOVE.findall(printed)) == 51


def test_the_manuals_example_of_json():
    [solution] = solutions("accordion", "--cards", LOST_ROW, "--json")
    assert_holds(solution, {"deal": None, "verdict": "lost", "score": 3, "proved": True, "moves": ["5H-5S"]})
    assert isinstance(solution["seconds"], float)


def test_a_range_ends_with_the_win_rate():
    lines = solve("five-piles", "1..20", "--jobs").splitlines()
    for line, best in zip(lines[:20], FIVE_PILES_BEST, strict=True):
        assert ("lost" if best else "winnable") in line
    figures = {float(figure) for figure in re.findall(r"\d+(?:\.\d+)?", " ".join(lines[20:]))}
    assert figures >= {15, 5.2, 36}  # The rate and its 95% Wilson interval.


@pytest.mark.thorough
def test_a_range_gives_json_in_order_on_any_number_of_cores():
    results = solutions("five-piles", "--jobs=2", "1..20", "--json")
    assert [(result["deal"], result["score"]) for result in results] == [
        (str(number), best) for number, best in enumerate(FIVE_PILES_BEST, 1)
    ]


@pytest.mark.thorough
def test_the_practised_player_wins_or_does_not_know():
    results = solutions("accordion", "1..30", "--as-player", "--json")
    assert {(result["verdict"], result["score"] == 1) for result in results} == {
        ("winnable", True),
        ("unknown", False),
    }
    assert [result["score"] + len(result["moves"]) for result in results] == [52] * 30


def test_running_out_of_time_is_a_verdict():
    [solution] = solutions("accordion", "--cards", SLOW_TO_PROVE_LOST, "--seconds", "0.01", "--json")
    assert_holds(solution, {"verdict": "unknown", "proved": False, "score": 52 - len(solution["moves"])})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.thorough
def test_a_file_of_deals(tmp_path, encoding):
    deck = PYSOL_DEALS[1]
    lines = ["# Two deals", deck.replace(" ", "\u00a0"), "", f"“{deck.lower().replace(' ', ',')}” # the same"]
    (file := tmp_path / "deals.txt").write_bytes("\r\n".join(lines).encode(encoding))
    results = solutions("five-piles", "--file", file, "--json")
    assert [(result["deal"], result["score"]) for result in results] == [(None, 36)] * 2


@pytest.mark.thorough
def test_a_comment_in_a_file_of_deals_may_name_cards(tmp_path):
    lines = ["#1 starts with JD", PYSOL_DEALS[1] + " #stuck on 7H"]
    (file := tmp_path / "deals.txt").write_text("\n".join(lines * 2))
    assert [result["score"] for result in solutions("five-piles", "--file", file, "--json")] == [36, 36]


def test_standard_input():
    with started(NO_DATABASE, "solve", "accordion", "--file", "-") as process:
        printed, _ = process.communicate("9H 5H\n5D 2D\n10D\n")
    assert process.returncode == 0
    assert "winnable" in printed and len(MOVE.findall(printed)) == 4


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("accordion --cards AS,ZZ", "ZZ"),
        ("accordion --cards AS,2S,AS", "AS"),
    ],
)
def test_bad_input_is_named(arguments, named):
    assert named in refused(NO_DATABASE, "solve", *arguments.split())


@pytest.mark.thorough
def test_ctrl_c_ends_it_quietly():
    with started(NO_DATABASE, "solve", "accordion", "1..1000000", "--json") as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, complaints = process.communicate()
    assert (process.returncode, complaints) == (130, "")


@pytest.mark.thorough
def test_a_closed_pipe_ends_it_quietly():
    with started(NO_DATABASE, "solve", "accordion", "1..1000000", "--json") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, "")
