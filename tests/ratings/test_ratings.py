import math
import random
from datetime import timedelta
from functools import reduce

import pytest

from app.engine.coaching.crowd import CROWD_VERSION, crowd_scores, par
from app.engine.game import Deal
from app.features.ratings import scoring, uptime
from app.features.ratings.formula import Form, share_beaten
from app.games.rule_sets import find_rules
from app.play import deadlines
from app.play.players import store as players
from app.site.account import moderation
from tests.servers import wait_until
from tests.site.test_returning import transfer_link
from tests.visitor import words_of


@pytest.fixture
def small_crowd(monkeypatch):
    """Against it, a game that is given up after so many moves beats so many tenths, less a half."""
    monkeypatch.setattr(scoring, "_crowd", lambda deal: (tuple(range(42, 52)), 46))


@pytest.fixture
def give_up(clock):
    def give_up(visitor, moves=0, seconds=60):
        game = visitor.start(rated=True)
        for _ in range(moves):
            game = visitor.play(game, game["legal_moves"][0])
        clock.advance(seconds=seconds)
        return visitor.step(game, "resign").json()

    return give_up


def own(visitor, rules="accordion"):
    """Each look works for only a moment, so a busy machine may need several."""
    wait_until(lambda: all(game["rating"] for game in games_of(visitor) if game["rated"] and game["deal"]))
    return visitor.get("/api/v1/me").json()["ratings"][rules]


def games_of(visitor):
    return visitor.get("/api/v1/games").json()["games"]


def listed(visitor):
    return visitor.get("/api/v1/ratings/accordion").json()["entries"]


def run_chores(site):
    for chore in (deadlines.catch_up_all, scoring.catch_up_all):
        chore(site, lambda: False)


@pytest.mark.sqlite_only
def test_a_young_rating_is_the_plain_average_and_a_better_game_never_lowers_it():
    dice = random.Random(1)
    beats = [dice.random() for _ in range(300)]
    worths = [1500 + 400 * math.log10((100 * beat + 1) / (101 - 100 * beat)) for beat in beats[:50]]
    assert reduce(Form.after, beats[:50], Form()).rating == round((sum(worths) + 4 * 1500) / 54)
    for place in range(0, 300, 7):
        given_up = [*beats[:place], 0, *beats[place + 1 :]]
        assert reduce(Form.after, given_up, Form()).average < reduce(Form.after, beats, Form()).average
    assert reduce(Form.after, [0] * 9999, Form()).rating == 698
    assert share_beaten(4, [3, 4, 5, 9]) == 0.625


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_a_game_is_scored_against_the_crowd_on_its_cards(visitor, clock, rules):
    assert visitor.get("/api/v1/me").json() == {
        "name": None,
        "ratings": {"accordion": None, "five-piles": None},
    }
    game = visitor.start(rules, rated=True)
    again = visitor.post("/api/v1/games", json={"rules": rules, "rated": True})
    assert (again.status_code, again.json(), game["rated"], game["rating"]) == (200, game, True, None)
    clock.advance(minutes=2)
    while game["legal_moves"]:
        game = visitor.play(game, game["legal_moves"][0])

    deal = Deal.numbered(find_rules(rules), int(game["deal"]))
    beat = share_beaten(game["score"], crowd_scores(deal))
    after = Form().after(beat).rating
    assert own(visitor, rules) == {"rating": after, "games": 1, "provisional": True}
    assert visitor.state(game)["rating"] == {"before": 1500, "after": after, "beat": beat}
    line = words_of(visitor.get("/table/rating", params={"game": game["id"]}))
    assert f"of our computer players, who typically leave {par(deal)} " in line
    assert f"1,500 → {after:,}?" in line
    [exported] = visitor.get("/me/export").json()["rated_games"]
    assert (exported["crowd_version"], exported["rating"]) == (CROWD_VERSION, after)
    assert visitor.start(rules, rated=True)["id"] != game["id"]


@pytest.mark.sqlite_only
@pytest.mark.parametrize("body", [{"deal": "1"}, {"winnable": True}, {"rules": "accordion-wild"}])
def test_a_rated_deal_cannot_be_chosen(visitor, body):
    assert visitor.post("/api/v1/games", json={"rules": "accordion", "rated": True} | body).status_code == 422


@pytest.mark.sqlite_only
def test_opening_a_page_begins_nothing(visitor):
    assert "15 minutes" in words_of(visitor.get("/rated/accordion"))
    assert "No one is on this list" in words_of(visitor.get("/ratings/five-piles"))
    assert not visitor.cookies
    assert visitor.get("/rated/accordion-wild").status_code == 404


def test_walking_away_counts_without_another_request(visitor, site, clock, small_crowd, monkeypatch):
    visitor.start(rated=True)
    visitor.get("/api/v1/deals/accordion/1")  # It waits for the solver to load.
    clock.advance(minutes=15)
    run_chores(site)
    monkeypatch.setattr(scoring, "catch_up_player", lambda visit: None)
    assert visitor.get("/api/v1/me").json()["ratings"]["accordion"]["rating"] == Form().after(0).rating
    assert "52 piles" in words_of(visitor.get("/me/games"))


@pytest.mark.sqlite_only
def test_a_list_of_games_does_not_wait_for_the_crowd_at_each(visitor, give_up, monkeypatch):
    waits = []
    monkeypatch.setattr(scoring, "catch_up_player", waits.append)
    for _ in range(3):
        give_up(visitor)
    waits.clear()
    assert [visitor.get(address).status_code for address in ("/me", "/me/games")] == [200, 200]
    assert len(waits) == 1


@pytest.mark.sqlite_only
def test_a_busy_solver_only_delays_a_rating(visitor, give_up, held_searches, small_crowd, monkeypatch):
    monkeypatch.setattr(scoring, "_PATIENCE_SECONDS", 0.05)
    first, second = give_up(visitor, 2), give_up(visitor, 1)
    assert (first["rating"], second["rating"]) == (None, None)
    held_searches.set()
    assert own(visitor)["games"] == 2
    assert visitor.state(first)["rating"]["after"] == visitor.state(second)["rating"]["before"]


def test_who_is_listed(visitor, friend, give_up, clock, site, small_crowd):
    visitor.put("/api/v1/me", json={"name": "Wren"})
    give_up(visitor, 2, seconds=0.1)
    for _ in range(19):
        give_up(visitor, 1)
    assert (own(visitor)["provisional"], listed(friend)) == (False, [])
    assert "too fast for a person" in words_of(visitor.get("/ratings/accordion"))

    give_up(visitor)
    entry = {"rank": 1, "name": "Wren", "rating": own(visitor)["rating"], "games": 21}
    assert listed(friend) == [entry]
    for is_hidden in (True, False):
        with site.database.writing() as records:
            moderation.set_hidden(records, players.find(records, *visitor.cookies.values()), is_hidden)
        assert listed(friend) == ([] if is_hidden else [entry])
    clock.advance(days=30, seconds=1)
    assert listed(friend) == []


@pytest.mark.parametrize("is_longer_here", [True, False])
def test_after_a_merge_the_longer_history_goes_on_alone(
    visitor, friend, give_up, small_crowd, is_longer_here
):
    longer, shorter = (friend, visitor) if is_longer_here else (visitor, friend)
    give_up(longer), give_up(longer)
    lucky = give_up(shorter, 9)
    rating, _ = own(longer), own(shorter)
    unfinished = shorter.start(rated=True)
    link = transfer_link(visitor)
    warning = f"Only the longer Accordion rating goes on: {rating['rating']:,}, from 2 games."
    assert warning in words_of(friend.post("/transfer", data={"link": link}))

    friend.post("/transfer", data={"link": link, "agreed": "yes"})
    friend.step(unfinished, "resign")
    assert "does not count" in friend.get("/table/rating", params={"game": unfinished["id"]}).text
    assert friend.get("/api/v1/me").json()["ratings"]["accordion"] == rating
    assert friend.state(lucky)["moves"] == lucky["moves"]
    assert give_up(friend)["rating"]["before"] == rating["rating"]


@pytest.mark.parametrize(
    ("seconds_up", "seconds_down", "counts"),
    [(900, 0, True), (300, 50, True), (300, 75, False), (100, 40, False), (10, 3600, False)],
)
def test_a_game_that_lost_a_minute_to_an_outage_and_ran_out_of_time_does_not_count(
    visitor, site, clock, small_crowd, monkeypatch, seconds_up, seconds_down, counts
):
    game, noted = visitor.start(rated=True), 0
    end = clock.now + timedelta(minutes=15)
    while clock.now < end:
        uptime.note(site, lambda: False)
        noted += 5
        is_outage = noted == seconds_up or (seconds_down == 40 and noted == 2 * seconds_up)
        clock.advance(seconds=5 + seconds_down * is_outage)

    line = words_of(visitor.get("/table/rating", params={"game": game["id"]}))
    assert ("the site was down" not in line) == counts
    assert (visitor.get("/api/v1/me").json()["ratings"]["accordion"] is not None) == counts


def test_a_game_that_is_finished_after_an_outage_counts(visitor, site, clock, small_crowd):
    game = visitor.start(rated=True)
    uptime.note(site, lambda: False)
    clock.advance(minutes=5)
    visitor.step(game, "resign")
    assert own(visitor)["games"] == 1


def test_the_list_of_games_has_each_once_and_the_newest_first(visitor, friend, clock, monkeypatch):
    monkeypatch.setattr("app.site.table.api._GAMES_A_PAGE", 2)
    begun = []
    for number in range(1, 6):
        clock.advance(seconds=1)
        game = visitor.start(deal=str(number))
        begun.append(visitor.play(game, *game["legal_moves"][: number % 2])["id"])
    seen, before = [], ""
    while before is not None:
        page = visitor.get("/api/v1/games", params={"before": before}).json()
        seen, before = seen + [game["id"] for game in page["games"]], page["next"]

    assert seen == begun[::-1]
    assert friend.get("/api/v1/games").json() == {"games": [], "next": None}
    assert friend.get("/api/v1/games", params={"before": begun[0]}).status_code == 404
