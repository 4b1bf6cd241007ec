"""Hiding, merging, exporting, deleting and pruning."""

from app.features.races import actions
from app.features.races.rows import RaceRow, RacerRow
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.site.account import moderation, pruning
from tests.races.racing import game_of, gather, lines, play, resign, running, seen_by


def player_of(driver, visitor):
    return driver.read(players.find, visitor.cookies["idle_year"])


def test_a_hidden_racer_has_a_name_only_for_themselves(named, visitor, driver, clock):
    rude, vole = named("Rude", "Vole")
    race = gather(rude, vole)
    driver.write(moderation.set_hidden, player_of(driver, rude), True)
    assert "Rude" not in visitor.get(f"/race/{race}").text + vole.get(f"/race/{race}").text
    rude.post(f"/api/v1/races/{race}/start")
    clock.advance(seconds=5)
    assert "Rude" not in vole.get(f"/race/{race}/strip").text
    resign(vole, race), play(rude, race)
    rematch = vole.post(f"/race/{race}/rematch", follow_redirects=True)
    assert "Rude" not in vole.get(f"/race/{race}/standings").text + vole.get("/friends").text + rematch.text
    assert [lines(each, race, "name")[0] for each in (rude, vole)] == [("Rude",), ("A player",)]


def test_a_merge_leaves_one_seat_before_the_start_and_both_results_after(named, driver, clock):
    laptop, phone, vole = named("Wren", "Wren", "Vole")
    begun, waiting = running(clock, laptop, phone, vole), gather(laptop, vole, phone)
    resign(laptop, begun)
    under_way = play(phone, begun, 2)
    driver.merge(player_of(driver, laptop), player_of(driver, phone))

    assert lines(vole, begun, "name", "score") == [("Wren", 50), ("Wren", 52), ("Vole", 52)]
    assert seen_by(laptop, begun)["game"] == under_way["id"]
    assert lines(vole, waiting, "name") == [("Wren",), ("Vole",)]
    laptop.post(f"/api/v1/races/{waiting}/start").raise_for_status()
    clock.advance(seconds=5)
    assert lines(vole, waiting, "name", "status") == [("Wren", "playing"), ("Vole", "playing")]


def test_the_download_has_the_race_but_no_rival_and_no_number(named, clock, number):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    game = play(wren, race, 1)
    download = wren.get("/me/export")
    starts_at = "2026-03-11T12:00:05+00:00"
    assert download.json()["races"] == [
        {"id": race, "rules": "accordion", "starts_at": starts_at, "game": game["id"]}
    ]
    assert "Vole" not in download.text and number not in download.text


def test_a_racer_who_is_deleted_holds_nobody_up(named, driver, clock, number):
    wren, vole = named("Wren", "Vole")
    begun, waiting, _ = running(clock, wren, vole), gather(wren, vole), gather(wren)
    resign(vole, begun)
    wren.post("/me/delete")
    assert (seen_by(vole, begun)["status"], lines(vole, begun, "name")) == ("over", [("Vole",)])
    assert game_of(vole, begun)["deal"] == number
    assert vole.post(f"/api/v1/races/{waiting}/start").json()["status"] == "running"
    assert driver.rows_in(RaceRow) == 2
    vole.post("/me/delete")
    assert [driver.rows_in(table) for table in (RaceRow, RacerRow)] == [0, 0]


def test_races_that_never_start_are_pruned_and_then_their_empty_players(new_visitor, driver, clock, site):
    host, guest, racer = (new_visitor() for _ in range(3))
    abandoned, begun = gather(host, guest), running(clock, racer)

    def prune():
        actions.prune(site, lambda: False)
        pruning.prune(site.database, clock.now, clock.now, dry_run=False)
        return [driver.rows_in(table) for table in (RaceRow, PlayerRow)]

    clock.advance(hours=23)
    assert prune() == [2, 3]
    clock.advance(hours=2)
    assert prune() == [1, 1]
    assert (guest.get(f"/race/{abandoned}").status_code, seen_by(racer, begun)["status"]) == (404, "over")
