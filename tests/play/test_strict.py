"""Strict games: one try against a deadline, sealed until they are over for everyone."""

from datetime import timedelta

import pytest

from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.games.rule_sets import find_rules
from app.play import deadlines, hooks, purposes, strict
from app.play.players import store as players
from tests.visitor import score_of

NUMBER = 73_519_846_205_731_946_028


@pytest.fixture
def ends(site, monkeypatch):
    """What the features have been told is over."""
    told = []
    monkeypatch.setattr(hooks, "ON_STRICT_END", [lambda records, player, game: told.append(game)])
    return told


@pytest.fixture
def deal_to(site, clock, routes, monkeypatch):
    monkeypatch.setitem(purposes._TERMS, "match", purposes.strict_terms("match", "play/typed.html"))

    def deal_to(*visitors, rules="accordion", seconds_ahead=0):
        deal, start = Deal.numbered(find_rules(rules), NUMBER), clock.now + timedelta(seconds=seconds_ahead)
        for visitor in visitors:
            visitor.put("/api/v1/me", json={"name": "Wren"})
        with site.database.writing() as records:
            owners = [players.find(records, next(iter(each.cookies.values()))) for each in visitors]
            return [
                {"id": strict.begin(records, each.id, deal, Purpose("match"), start).id} for each in owners
            ]

    return deal_to


def play_out(visitor, game):
    game = visitor.state(game)
    while game["legal_moves"]:
        game = visitor.play(game, game["legal_moves"][0])
    return game


def test_one_played_to_its_end_is_an_ordinary_finish(visitor, deal_to, ends, clock):
    [game] = deal_to(visitor)
    assert (visitor.state(game)["deal"], visitor.state(game)["deadline"]) == (None, "2026-03-11T12:15:00Z")
    clock.advance(seconds=100)
    game = play_out(visitor, game)

    assert (game["status"], game["deal"], game["aid"]) == ("stuck", str(NUMBER), "none")
    assert [(entry["finish"], entry["seconds"]) for entry in visitor.board()] == [(game["finish"], 100)]
    assert ">deal 735198…<" in visitor.get("/leaderboard").text
    assert [each.id for each in ends] == [game["id"]]
    assert visitor.step(game, "undo").json()["error"] == "strict"
    assert visitor.state(game) == game


def test_giving_up_scores_it_as_it_stands(visitor, deal_to, ends):
    game = visitor.state(*deal_to(visitor))
    moved = visitor.play(game, game["legal_moves"][0])
    assert visitor.step(game, "resign").json()["error"] == "stale"
    ended = visitor.step(moved, "resign").json()

    assert (ended["status"], ended["score"], ended["deal"]) == ("ended", 51, str(NUMBER))
    assert (ended["finish"], ended["legal_moves"], visitor.board()) == (None, [], [])
    assert visitor.step(moved, "resign").json() == ended
    assert visitor.step(ended, move=moved["legal_moves"][0]).status_code == 422
    assert len(ends) == 1
    assert visitor.step(visitor.start(), "resign").status_code == 422


@pytest.mark.parametrize("returns", [True, False])
def test_the_deadline_ends_it(visitor, deal_to, ends, site, clock, returns):
    game = visitor.state(*deal_to(visitor))
    clock.advance(minutes=15)
    assert visitor.step(game, move=game["legal_moves"][0]).status_code == 422
    clock.advance(hours=1)
    if returns:
        visitor.state(game)
    else:
        deadlines.catch_up_all(site, lambda: False)

    assert [(each.outcome, each.milliseconds_at(clock.now)) for each in ends] == [(("ended", 52), 900_000)]
    assert visitor.state(game)["deal"] == str(NUMBER)
    assert "Time is up" in visitor.step(game, move=game["legal_moves"][0]).json()["message"]


def test_a_download_has_a_game_that_ran_out_unseen(visitor, deal_to, clock):
    deal_to(visitor)
    clock.advance(minutes=15)
    assert [game["deal"] for game in visitor.get("/me/export").json()["games"]] == [str(NUMBER)]


@pytest.mark.sqlite_only
def test_giving_up_without_scripts_asks_first(visitor, deal_to):
    game = visitor.state(*deal_to(visitor))
    form = {"game": game["id"], "revision": 0}
    assert "If you give up" in visitor.post("/table/resign", data=form).text
    assert visitor.state(game) == game
    result = visitor.post("/table/resign", data=form | {"agreed": "yes"}, follow_redirects=True).text
    assert "Given up" in result and "/table/review" in result and "/table/chances" not in result


def test_a_finish_waits_for_everyone_with_the_same_deal(visitor, friend, deal_to, clock):
    own, friends = deal_to(visitor, friend)
    clock.advance(seconds=60)
    own = play_out(visitor, own)
    assert (own["status"], own["deal"], own["finish"], visitor.board()) == ("stuck", None, None, [])
    assert visitor.post(f"/api/v1/games/{own['id']}/review").json()["error"] == "strict"
    assert str(NUMBER) not in visitor.get(f"/game/{own['id']}").text

    clock.advance(seconds=60)
    friend.step(friend.state(friends), "resign")
    own = visitor.state(own)
    assert own["deal"] == str(NUMBER)
    assert [(entry["finish"], entry["seconds"]) for entry in visitor.board()] == [(own["finish"], 60)]


def test_its_cards_do_not_show_before_its_start(visitor, deal_to, clock):
    [game] = deal_to(visitor, seconds_ahead=5)
    assert visitor.get(f"/api/v1/games/{game['id']}").status_code == 409
    assert visitor.step(game | {"revision": 0}, move="AS-KS").status_code == 409
    assert visitor.step(game | {"revision": 0}, "resign").status_code == 409
    clock.advance(seconds=5)
    assert visitor.state(game)["status"] == "playing"


def test_a_right_guess_at_the_stock_looks_like_a_wrong_one(visitor, deal_to):
    game = visitor.play(visitor.state(*deal_to(visitor, rules="five-piles")), "deal")
    deck = list(Deal.numbered(find_rules("five-piles"), NUMBER).deck)
    for guess in (deck, [*deck[:-2], deck[-1], deck[-2]]):
        typed = visitor.play(visitor.start("five-piles", cards=guess), "deal")
        assert (typed["aid"], visitor.state(game)) == ("none", game)
        assert visitor.post(f"/api/v1/games/{typed['id']}/hint").json()["error"] == "strict"


def test_reading_it_does_not_end_a_pause_and_so_confirm_a_guess(visitor, deal_to):
    [game] = deal_to(visitor)
    guess = visitor.start(deal=str(NUMBER))
    visitor.play(guess, guess["legal_moves"][0])
    table = visitor.press(visitor.get(f"/game/{guess['id']}"), do="pause")
    visitor.state(game)
    assert 'id="paused"' in visitor.press(table, do="look").text


def test_rehearsing_its_row_makes_it_a_second_try(visitor, deal_to):
    game = visitor.state(*deal_to(visitor))
    visitor.play(visitor.start(cards=[card for [card] in game["piles"]]), game["legal_moves"][0])
    assert play_out(visitor, game)["aid"] == "undo"


def test_another_try_is_free_play(visitor, deal_to):
    game = visitor.step(visitor.state(*deal_to(visitor)), "resign").json()
    again = visitor.press(visitor.get(f"/game/{game['id']}"), do="restart")
    casual = visitor.get(again.headers["hx-redirect"])
    assert "/table/undo" in casual.text and "Rated" not in casual.text.partition("<main")[0]
    assert "Given up" in visitor.get(f"/game/{game['id']}").text
    assert visitor.state(game)["status"] == "ended"


@pytest.mark.sqlite_only
def test_playing_on_from_its_review_leaves_it_as_it_was(visitor, deal_to):
    game = visitor.state(*deal_to(visitor))
    for _ in range(2):
        game = visitor.play(game, game["legal_moves"][0])
    game = visitor.step(game, "resign").json()
    assert visitor.coach(game, "review")["best"] == 1
    seen = {"moves": " ".join(game["moves"]), "at": 1, "live": game["id"], "revision": game["revision"]}
    table = visitor.post(f"/review/{game['id']}/play-on", data=seen, follow_redirects=True)

    assert (score_of(table), "/table/undo" in table.text) == (51, True)
    assert visitor.state(game) == game | {"aid": "solver"}
