"""Asks every route about a strict game, so that one which is added later is tried too."""

import re
from itertools import product

import pytest
from fastapi.routing import iter_route_contexts

from app.engine.game import Deal
from app.games.rule_sets import find_rules
from app.platform.searches.answers import Answers
from app.play import strict
from tests.races import racing
from tests.site.test_returning import transfer_link

pytestmark = pytest.mark.sqlite_only

NUMBER = 73_519_846_205_731_946_028
WAYS_OUT = re.compile("resign|/me/delete|/me/sign-out")


@pytest.fixture
def searched(monkeypatch):
    """What the solver has been asked about."""
    keys, get = [], Answers.get
    monkeypatch.setattr(Answers, "get", lambda *given: keys.append(repr(given[1].key)) or get(*given))
    return keys


def requests_about(routes, game, cards):
    """Each route, with the game wherever it might be named: by its id, or else by its cards."""
    parts = {"rules": game["rules"], "deal": "custom", "number": "custom", "date": "2026-03-11"}
    fields = {"game": game["id"], "rules": game["rules"], "deal": "custom", "cards": " ".join(cards)}
    form = fields | {"revision": game["revision"], "agreed": "yes", "stage": 2, "then": "/me"}
    for route in iter_route_contexts(routes.routes):
        address = re.sub(r"{(\w+)[^}]*}", lambda part: parts.get(part[1], game["id"]), route.path)
        for method in (route.methods or {"GET"}) - {"HEAD"}:
            if method == "GET":
                yield method, address, {"params": fields}
            elif WAYS_OUT.search(address):
                continue
            elif address.startswith("/api/"):
                for body in ({}, {"revision": game["revision"]}):
                    yield method, address, {"json": body}
            else:
                for headers in ({}, {"HX-Request": "true"}):
                    yield method, address, {"data": form, "headers": headers}


def leaks(visitor, requests, deal, searched, *, knows_the_cards=False):
    found = []
    for method, address, sent in requests:
        searched.clear()
        answer = visitor.request(method, address, follow_redirects=True, **sent)
        assert answer.status_code != 500, address
        told = " ".join(f"{each.headers} {each.text}" for each in (*answer.history, answer))
        cards = " ".join(re.findall(r"(?<![A-Z0-9])[A2-9TJQK][CDHS](?![A-Za-z0-9])", told))
        stock = deal.deck[10:] if deal.rules.has_stock and not knows_the_cards else ()
        signs = {
            "number": str(NUMBER) in told.replace(",", ""),
            "stock": any(" ".join(stock[at : at + 4]) in cards for at in range(len(stock) - 3)),
            "advice": answer.is_success and any(str(deal.deck[:9])[:-1] in key for key in searched),
        }
        found += [(what, method, address) for what, is_seen in signs.items() if is_seen]
    return found


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_no_route_gives_a_running_game_away(routes, visitor, friend, searched, monkeypatch, rules):
    deal = Deal.numbered(find_rules(rules), NUMBER)
    monkeypatch.setattr(strict, "draw", lambda _: deal)
    game = visitor.start(rules, rated=True)
    game = visitor.play(game, game["legal_moves"][-1])
    friend.start()
    friend.post("/transfer", data={"link": transfer_link(visitor), "agreed": "yes"})
    assert friend.state(game) == game

    in_sight = [card for pile in game["piles"] for card in pile] if deal.rules.has_stock else deal.deck
    assert leaks(friend, requests_about(routes, game, in_sight), deal, searched) == []
    typed = visitor.start(rules, cards=list(deal.deck))
    assert (
        leaks(visitor, requests_about(routes, typed, deal.deck), deal, searched, knows_the_cards=True) == []
    )
    assert visitor.state(game) | {"sweeper": None} == game

    visitor.step(game, "resign")
    afterwards = [each for each in requests_about(routes, game, in_sight) if "review" in each[1]]
    assert {what for what, *_ in leaks(visitor, afterwards, deal, searched)} >= {"number", "advice"}


def test_nor_to_a_racer_who_has_given_up_while_a_friend_plays_on(
    routes, visitor, friend, clock, searched, monkeypatch
):
    deal = Deal.numbered(find_rules("five-piles"), NUMBER)
    monkeypatch.setattr(strict, "draw", lambda _: deal)
    race = racing.running(clock, visitor, friend, rules="five-piles")
    game = racing.resign(visitor, race)
    in_sight = [card for pile in game["piles"] for card in pile]
    of_race = [
        ("GET", f"/race/{race}{part}", {}) for part in ("", "/live", "/strip", "/replay/1", "/replay/2")
    ]
    assert leaks(visitor, [*requests_about(routes, game, in_sight), *of_race], deal, searched) == []
    assert racing.seen_by(friend, race)["status"] == "running"


@pytest.mark.parametrize(("question", "dropped"), list(product(["hint", "chances", "review"], [0, 1])))
def test_the_coach_refuses_the_row_typed_in_whole_or_in_part(visitor, question, dropped):
    game = visitor.start(rated=True)
    game = visitor.play(game, game["legal_moves"][0])
    typed = visitor.start(cards=[pile[-1] for pile in game["piles"]][dropped:])
    assert visitor.post(f"/api/v1/games/{typed['id']}/{question}").json()["error"] == "strict"


def test_the_coach_still_helps_with_a_numbered_deal(visitor):
    visitor.start(rated=True)
    assert visitor.coach(visitor.start(deal="1"), "hint")["move"]
