"""The API's leaderboards and daily deals."""

from datetime import UTC, datetime

import pytest

from tests.release.client import assert_holds
from tests.release.known import WINNABLE_ROW, WINNING_LINE
from tests.release.recording import on_each_engine

DAILY_DEALS = {
    ("accordion", "2026-01-01"): "395450511",
    ("accordion", "2026-01-02"): "600298251",
    ("accordion", "2026-02-28"): "699275291",
    ("five-piles", "2026-01-01"): "461584112",
    ("five-piles", "2026-01-02"): "676744742",
    ("five-piles", "2026-02-28"): "605646062",
}


def today():
    return datetime.now(UTC).date().isoformat()


def names(entries):
    return [entry["name"] for entry in entries]


@pytest.mark.parametrize(("rules", "date"), DAILY_DEALS)
def test_a_date_means_the_same_deal_for_ever(client, rules, date):
    assert_holds(client.read(f"/daily/{rules}", date=date), {"date": date, "deal": DAILY_DEALS[rules, date]})


def test_the_daily_is_todays_in_utc_by_default(client):
    before, daily = today(), client.read("/daily/accordion")
    assert daily["date"] in (before, today())
    assert daily["deal"] == client.read("/daily/accordion", date=daily["date"])["deal"]


@on_each_engine
def test_an_entry(client):
    assert client.rename("  Ёжик ") == "Ёжик"
    game = client.play_out(client.start("accordion-wild", deal="5"))
    [entry] = client.board("accordion-wild", deal="5")
    released = {"rank": 1, "name": "Ёжик", "aid": "none", "deal": "5"}
    assert_holds(entry, released | {"score": game["score"], "finish": game["finish"]})
    assert isinstance(entry["seconds"], int | float) and entry["seconds"] >= 0
    assert game["finish"] in [each["finish"] for each in client.board("accordion-wild")]
    assert client.board("accordion-wild", deal="6") == []


@pytest.mark.parametrize(("period", "deal"), [("today", "21"), ("week", "22"), ("all", "23")])
@on_each_engine
def test_a_new_finish_is_in_each_period(client, period, deal):
    day = today()
    game = client.play_out(client.start("accordion-traditional", deal=deal))
    entries = client.board("accordion-traditional", deal=deal, period=period)
    assert [entry["finish"] for entry in entries] == [game["finish"]] or today() != day


@on_each_engine
def test_score_ranks_before_aid_and_aid_filters(new_client):
    solver, undoer, plain = clients = [new_client() for _ in range(3)]
    for client, name in zip(clients, ("Solver", "Undoer", "Plain"), strict=True):
        client.rename(name)
    game = solver.start("five-piles", deal="10")
    solver.play(game, *solver.ask(game, "review")["line"])
    undoer.play_out(undoer.step(undoer.play(undoer.start("five-piles", deal="10"), "deal"), "undo"))
    plain.play_out(plain.start("five-piles", deal="10"))

    assert names(plain.board("five-piles", deal="10", aid="none")) == ["Plain"]
    assert (
        names(plain.board("five-piles", deal="10", aid="undo"))
        == names(plain.board("five-piles", deal="10"))
        == ["Plain", "Undoer"]
    )
    assert [
        (entry["rank"], entry["name"], entry["aid"])
        for entry in plain.board("five-piles", deal="10", aid="solver")
    ] == [
        (1, "Solver", "solver"),
        (2, "Plain", "none"),
        (3, "Undoer", "undo"),
    ]


def test_typed_cards_are_not_ranked(client):
    game = client.play(client.start("accordion-long-reach", cards=WINNABLE_ROW), *WINNING_LINE)
    assert game["finish"] not in [entry["finish"] for entry in client.board("accordion-long-reach")]


@pytest.mark.thorough
def test_a_board_lists_the_top_fifty(new_client):
    for _ in range(51):
        client = new_client()
        client.play_out(client.start("five-piles-gaps", deal="354"))  # It soon ends.
    assert [entry["rank"] for entry in client.board("five-piles-gaps")] == list(range(1, 51))
