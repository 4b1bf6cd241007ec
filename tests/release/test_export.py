"""The download of docs/your-data.md. test_stored_data.py has one with something in every list."""

from datetime import datetime

from tests.release.client import assert_holds
from tests.release.known import WINNABLE_ROW, WINNING_LINE
from tests.release.recording import on_each_engine

LISTS = ("games", "dailies", "clubs", "challenges", "mistakes", "options")


def test_a_stranger_has_nothing(client):
    assert_holds(client.export(), {"name": None} | {key: [] for key in LISTS})
    assert not client.cookies


@on_each_engine
def test_it_has_each_game_that_had_a_move_the_newest_first(named):
    wren = named("Wren")
    typed = wren.play(wren.start(cards=WINNABLE_ROW), *WINNING_LINE)
    numbered = wren.play(wren.start("five-piles", deal="1"), "deal")
    wren.start(deal="2")
    finish = {"id": typed["finish"], "moves": list(WINNING_LINE), "score": 1, "aid": "none"}
    first, second = (
        {field: game[field] for field in ("id", "rules", "deal", "moves", "aid")}
        for game in (typed, numbered)
    )
    games = [second | {"finishes": []}, first | {"cards": WINNABLE_ROW, "finishes": [finish]}]
    export = wren.export()
    assert_holds(export, {"name": "Wren", "games": games})
    assert export["games"][0].get("cards") is None
    game, [finish] = export["games"][1], export["games"][1]["finishes"]
    taken = datetime.fromisoformat(finish["finished_at"]) - datetime.fromisoformat(game["begun_at"])
    assert abs(taken.total_seconds() - finish["seconds"]) < 1


def test_it_leaves_out_invitations_and_other_players(named):
    wren = named("Wren")
    club = wren.found_club("Hedgerow")
    named("Vole").join_club(club)
    text = wren.get("/me/export").text
    assert "Hedgerow" in text and "Vole" not in text and club["invite"] not in text
