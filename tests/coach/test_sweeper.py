"""The marked sweeper is kept with the game, and the coach goes by it."""

import pytest


def mark(visitor, state, sweeper):
    return visitor.put(f"/api/v1/games/{state['id']}/sweeper", json={"sweeper": sweeper})


def test_marking_changes_nothing_else_and_lasts_through_moves(visitor):
    state = visitor.start(deal="617")
    assert state["sweeper"] is None
    assert mark(visitor, state, 10).json() == state | {"sweeper": "T"}
    moved = visitor.play(state, state["legal_moves"][0])
    assert (moved["sweeper"], moved["aid"]) == ("T", "none")
    assert mark(visitor, state, None).json()["sweeper"] is visitor.state(state)["sweeper"] is None


@pytest.mark.parametrize(("rules", "sweeper"), [("accordion", "7H"), ("accordion", 0), ("five-piles", "7")])
def test_what_is_no_sweeper_is_refused(visitor, rules, sweeper):
    assert mark(visitor, visitor.start(rules, deal="1"), sweeper).json()["error"] == "unreadable"


@pytest.mark.sqlite_only
def test_a_hint_goes_by_the_games_sweeper_unless_it_is_sent_one(visitor):
    state = mark(visitor, visitor.start(deal="617"), "K").json()
    assert visitor.coach(state, "hint")["sweeper"] == "K"
    assert visitor.post(f"/api/v1/games/{state['id']}/hint", json={"sweeper": "7"}).json()["sweeper"] == "7"
    assert visitor.state(state)["sweeper"] == "K"


def test_the_table_marks_before_the_first_move_and_a_restart_keeps_the_mark(visitor):
    table = visitor.press(
        visitor.get("/play/accordion/custom?cards=5S+5D+9H+5H"), do="strategy", strategy="9"
    )
    table = visitor.press(visitor.press(table, move="5D-5S"), do="restart")
    assert 'data-marked="9"' in table.text and 'data-score="4"' in table.text
