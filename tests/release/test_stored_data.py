"""The release's database, once today's server has migrated it."""

import pytest

from tests.release import recording
from tests.release.client import API, address_of, assert_holds, refusal, table_of
from tests.servers import run_command, running_server

RELEASED = recording.answers()
GAMES = {label: kept["game"] for label, kept in RELEASED["games"].items()}


@pytest.fixture(scope="class", params=recording.ENGINES)
def site_url(request, tmp_path_factory):
    with recording.recorded_database(request.param, tmp_path_factory.mktemp("site")) as url:
        yield url


@pytest.fixture(scope="class")
def server(site_url):
    with running_server(site_url) as server:
        yield server


@pytest.fixture
def device(new_client):
    """A browser that still has the cookie that the release gave it."""
    return lambda name: new_client(cookie=RELEASED["cookies"][name])


class TestItOpensWhole:
    @pytest.mark.parametrize("label", GAMES)
    def test_a_game(self, device, label):
        kept = RELEASED["games"][label]
        client, game = device(kept["device"]), kept["game"]
        assert_holds(client.look(game), game)
        shown = GAMES["restarted"] if label == "abandoned" else game
        assert client.open(address_of(game, kept["cards"])).table == table_of(shown)

    @pytest.mark.parametrize("name", RELEASED["cookies"])
    def test_a_player(self, device, name):
        client, export = device(name), RELEASED["exports"][name]
        assert_holds(client.get("/me/export").json(), export)
        page = client.open("/me")
        assert export["name"] in page.text or export["name"] in page.values("value")
        for address in ("/", "/daily", "/endgames", "/lesson", "/leaderboard"):
            client.open(address)

    def test_the_boards(self, client):
        for query, board in RELEASED["boards"].items():
            assert_holds(client.get(f"{API}/leaderboard/{query}").json(), board)

    def test_the_boards_pages_and_the_dailies(self, client):
        assert {page: client.open(page).finishes for page in RELEASED["board_pages"]} == RELEASED[
            "board_pages"
        ]

    def test_a_past_week_is_not_this_one(self, client):
        assert client.board(period="week") == client.board(period="today") == []

    def test_the_replays(self, client, device):
        for finish, replay in RELEASED["replays"].items():
            assert device(replay["device"]).open(f"/replay/{finish}").table == replay["table"]
            name = RELEASED["exports"][replay["device"]]["name"]
            assert (name in client.open(f"/replay/{finish}").text) == (replay["device"] != "hidden")

    def test_a_game_is_still_its_players_alone(self, device):
        assert refusal(device("vole").get(f"{API}/games/{GAMES['classic']['id']}")) == (404, "not_found")


class TestPlayGoesOn:
    def test_what_was_undone_can_be_redone(self, device):
        wren, game = device("wren"), GAMES["something to redo"]
        game = wren.step(wren.step(game, "redo"), "redo")
        assert_holds(game, {"moves": ["2D-JD", "deal", "KD", "KC"], "revision": 7, "aid": "undo"})

    @pytest.mark.parametrize("label", ["unfinished typed", "restarted", "untouched", "hinted"])
    def test_an_unfinished_game_can_be_finished(self, device, label):
        client = device(RELEASED["games"][label]["device"])
        game = client.play_out(GAMES[label])
        assert game["aid"] == GAMES[label]["aid"]
        client.open(f"/replay/{game['finish']}")
        assert client.ask(game, "review")["best"] <= game["score"]

    @pytest.mark.parametrize("label", ["classic", "typed", "endgame", "lesson"])
    def test_a_finished_game_can_be_reopened_and_its_finish_stands(self, device, label):
        wren, won = device("wren"), GAMES[label]
        game = wren.step(won, "undo")
        assert (game["status"], game["aid"]) == ("playing", "undo")
        assert wren.play(game, wren.ask(game, "hint")["move"])["status"] == "won"
        wren.open(f"/replay/{won['finish']}")
        assert_holds(wren.board(deal="617")[0], {"finish": GAMES["classic"]["finish"], "aid": "none"})

    def test_an_abandoned_attempt_stays_abandoned(self, device):
        assert refusal(device("vole").offer_step(GAMES["abandoned"], move="deal")) == (409, "stale")

    def test_past_help_and_past_attempts_still_count(self, device):
        assert device("vole").start("five-piles-gaps", deal="10")["aid"] == "solver"
        assert device("wren").start("five-piles", deal="10")["aid"] == "undo"

    def test_a_game_ends_at_5000_steps(self, device):
        vole = device("vole")
        game = vole.play(GAMES["one step from the limit"], "deal")
        assert game["revision"] == 5000
        assert refusal(vole.offer_step(game, "undo")) == (422, "illegal_move")

    def test_both_devices_of_a_transferred_player_share_a_game(self, device):
        game = device("phone").play(GAMES["after a transfer"], "deal")
        assert device("laptop").look(game) == game

    def test_a_new_name_reaches_an_old_finish(self, device):
        heron = device("heron")
        heron.rename("Crane")
        assert [entry["name"] for entry in heron.board("accordion-wild")] == ["Crane"]

    def test_a_newcomer_is_ranked_among_the_old_finishes(self, client):
        old = GAMES["five-piles-gaps"]
        game = client.play_out(client.start(old["rules"], deal=old["deal"]))
        assert {entry["finish"] for entry in client.board(old["rules"])} == {old["finish"], game["finish"]}

    def test_a_hidden_player_plays_on_and_can_be_put_back(self, device, site_url):
        magpie = device("hidden")
        games = [GAMES["hidden"], magpie.play_out(magpie.start(deal="8"))]
        assert magpie.board(deal="7") == magpie.board(deal="8") == []
        assert run_command(site_url, "players", "unhide", "Magpie").returncode == 0
        for game in games:
            assert [entry["finish"] for entry in magpie.board(deal=game["deal"])] == [game["finish"]]
