"""Each release's database, once today's server has migrated it.

One server has each, and is surveyed before any test can change it. The tests that play on each change
something of their own.
"""

from contextlib import ExitStack
from functools import cache
from types import SimpleNamespace

import pytest

from tests.release import recording
from tests.release.client import API, assert_holds, refusal, table_of
from tests.release.command import output
from tests.release.survey import assert_opens_whole, survey
from tests.servers import running_server, wait_until

FIRST, SECOND, THIRD = map(recording.answers, ["0001", "0007", "0015"])
OLDER_FORMATS = [pytest.param(format, marks=pytest.mark.thorough) for format in ("0001", "0007")]
GAMES = {label: kept["game"] for released in (FIRST, SECOND) for label, kept in released["games"].items()}

pytestmark = recording.on_each_engine


@pytest.fixture(scope="module")
def _recorded_site(tmp_path_factory):
    @cache
    def site(format, engine):
        url = running.enter_context(
            recording.recorded_database(format, engine, tmp_path_factory.mktemp("site"))
        )
        server, released = running.enter_context(running_server(url)), recording.answers(format)
        recent = [f"accordion?period={period}" for period in ("today", "week")]
        now = survey(server, **released | {"boards": [*released["boards"], *recent]})
        return SimpleNamespace(url=url, server=server, released=released, now=now)

    with ExitStack() as running:
        yield site


@pytest.fixture
def format(request):
    return request.cls.format


@pytest.fixture
def site(_recorded_site, format, engine):
    return _recorded_site(format, engine)


@pytest.fixture
def site_url(site):
    return site.url


@pytest.fixture
def server(site):
    return site.server


@pytest.fixture
def device(site, new_client):
    """A browser that still has the cookie that the release gave it."""
    return lambda name: new_client(cookie=site.released["cookies"][name])


@pytest.mark.parametrize("format", [*OLDER_FORMATS, "0015"])
class TestItOpensWhole:
    def test_it_gives_the_answers_that_the_release_gave(self, site):
        assert_opens_whole(site.now, site.released)

    def test_each_deals_address_shows_its_latest_game(self, site):
        for label, table in site.now["tables"].items():
            expected = table_of(
                site.released["games"]["restarted" if label == "abandoned" else label]["game"]
            )
            assert table == expected | ({"free": []} if label == "paused" else {}), label

    def test_a_past_week_is_not_this_one(self, site):
        for period in ("today", "week"):
            assert site.now["boards"][f"accordion?period={period}"]["entries"] == []

    def test_only_a_hidden_players_replays_have_no_name(self, site):
        hidden = [
            finish for finish, replay in site.released["replays"].items() if replay["device"] == "hidden"
        ]
        assert site.now["unnamed_replays"] == hidden != []

    @pytest.mark.parametrize("name", ["wren", "vole"])
    def test_a_players_pages(self, site, device, name):
        client, name = device(name), site.released["exports"][name]["name"]
        page = client.open("/me")
        assert name in page.text or name in page.values("value")
        for address in ("/", "/daily", "/endgames", "/lesson", "/leaderboard", "/league/accordion", "/clubs"):
            client.open(address)

    def test_a_game_is_still_its_players_alone(self, site, device):
        game = site.released["exports"]["wren"]["games"][0]
        assert refusal(device("vole").get(f"{API}/games/{game['id']}")) == (404, "not_found")


@pytest.mark.thorough
class TestPlayGoesOnFromFormat0001:
    format = "0001"

    def test_what_was_undone_can_be_redone(self, device):
        wren, game = device("wren"), GAMES["something to redo"]
        game = wren.step(wren.step(game, "redo"), "redo")
        assert_holds(game, {"moves": ["2D-JD", "deal", "KD", "KC"], "revision": 7, "aid": "undo"})

    @pytest.mark.parametrize("label", ["unfinished typed", "restarted", "untouched", "hinted"])
    def test_an_unfinished_game_can_be_finished(self, device, label):
        client = device(FIRST["games"][label]["device"])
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
        output(site_url, "players", "unhide", "Magpie")
        for game in games:
            assert [entry["finish"] for entry in magpie.board(deal=game["deal"])] == [game["finish"]]


@pytest.mark.thorough
class TestPlayGoesOnFromFormat0007:
    format = "0007"

    def test_the_invitation_works_and_a_newcomer_takes_no_old_week(self, named):
        newcomer, club = named("Newcomer"), SECOND["club"]
        assert newcomer.join_club(club)["name"] == club["name"]
        league = newcomer.read("/league/accordion", week="2026-03-03", club=club["id"])
        assert [entry["total"] for entry in league["entries"]] == [107, 126]
        assert "Heron" in newcomer.open(f"/clubs/{club['id']}").text

    def test_a_pause_is_not_counted_as_play(self, device):
        heron = device("heron")
        heron.play_out(GAMES["paused"])
        [entry] = heron.board("five-piles", deal=GAMES["paused"]["deal"])
        assert entry["aid"] == "none" and entry["seconds"] < 24 * 60 * 60  # It was paused for months.

    def test_the_recovery_link_works_any_number_of_times(self, new_client, server):
        for browser in (new_client(), new_client()):
            browser.submit(browser.submit(browser.open("/recover"), server.url + SECOND["recovery_link"]))
            assert browser.export()["name"] == "Wren"

    def test_a_challenge_keeps_its_taker(self, device):
        address = f"/challenge/{GAMES['challenge']['finish']}"
        assert SECOND["exports"]["vole"]["name"] in device("wren").open(address).text
        assert device("vole").open(address).table == table_of(GAMES["reply"])

    def test_practice_sets_a_stored_mistake(self, device):
        wren = device("wren")
        piles = len(wren.submit(wren.open("/practice")).values("data-card"))
        assert piles in [53 - mistake["move"] for mistake in SECOND["exports"]["wren"]["mistakes"]]

    def test_the_course_shows_progress_and_a_lesson_goes_on(self, device):
        wren = device("wren")
        assert [len(each.export()["lessons"]) for each in (wren, device("heron"))] == [2, 0]
        game = wren.play(GAMES["a lesson begun"], *wren.ask(GAMES["a lesson begun"], "review")["line"])
        assert (game["status"], game["aid"]) == ("won", "solver")


class TestPlayGoesOnFromFormat0015:
    format = "0015"

    def game(self, label):
        return THIRD["games"][label]["game"]

    def test_a_rating_goes_on_from_where_it_stood_and_is_listed(self, device):
        wren, before = device("wren"), THIRD["players"]["wren"]["ratings"]["accordion"]
        game = wren.step(wren.start(rated=True), "resign")
        wait_until(lambda: wren.look(game)["rating"])
        change = wren.look(game)["rating"]
        assert change["before"] == before["rating"]
        entry = {"name": "Wren", "rating": change["after"], "games": before["games"] + 1}
        assert_holds(wren.read("/ratings/accordion"), {"entries": [entry]})

    def test_a_strict_game_is_still_strict(self, device):
        for label in ("rated", "raced"):
            assert refusal(device("wren").offer_step(self.game(label), "undo")) == (409, "strict")

    def test_each_racer_has_the_standings_and_a_latecomer_cannot_join(self, device):
        race, rematch = THIRD["races"]
        for name in ("wren", "vole", "phone", "laptop"):
            assert device(name).read(f"/races/{race}")["status"] == "over"
            for each in (race, rematch):
                device(name).open(f"/race/{each}")
        assert refusal(device("heron").post(f"{API}/races/{race}/join")) == (422, "race_begun")

    def test_strict_games_that_were_under_way_have_ended_as_they_stood(self, new_client):
        left = THIRD["under_way"]
        newt = new_client(cookie=left["cookies"]["newt"])
        game = newt.look(left["rated"])
        assert_holds(game, {"status": "ended", "moves": left["rated"]["moves"], "score": 51})
        race = newt.read(f"/races/{left['race']}")
        assert (race["status"], race["players"][1]["score"]) == ("over", 52)
        assert game["deal"] and newt.look({"id": race["game"]})["deal"]

    def test_the_invitation_and_the_recovery_link_work(self, new_client, named, server):
        assert named("Newcomer").join_club(THIRD["club"])["name"] == THIRD["club"]["name"]
        browser = new_client()
        browser.submit(browser.submit(browser.open("/recover"), server.url + THIRD["recovery_link"]))
        assert browser.export()["name"] == "Wren"

    def test_a_challenge_keeps_its_taker(self, device):
        address = f"/challenge/{self.game('challenge')['finish']}"
        assert THIRD["exports"]["vole"]["name"] in device("wren").open(address).text
        device("vole").open(address)

    def test_a_pause_is_not_counted_as_play(self, device):
        heron = device("heron")
        game = heron.play_out(self.game("paused"))
        [entry] = heron.board("five-piles", deal=game["deal"])
        assert entry["aid"] == "none" and entry["seconds"] < 24 * 60 * 60  # It was paused for months.

    def test_a_lesson_that_was_begun_can_be_won(self, device):
        wren, game = device("wren"), self.game("clear-behind")
        assert wren.play(game, *wren.ask(game, "review")["line"])["status"] == "won"
        for address in ("/learn", "/practice", "/me/challenges", "/ratings/accordion"):
            wren.open(address)
