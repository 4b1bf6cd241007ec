"""Short cuts for tests of races."""

import re

from app.features.races.race import COUNTDOWN


def gather(host, *friends, rules="accordion"):
    """Gives the race's id."""
    made = host.post("/api/v1/races", json={"rules": rules})
    assert made.status_code == 201, made.text
    for friend in friends:
        friend.post(f"/api/v1/races/{made.json()['id']}/join").raise_for_status()
    return made.json()["id"]


def running(clock, host, *friends, rules="accordion"):
    race = gather(host, *friends, rules=rules)
    host.post(f"/api/v1/races/{race}/start").raise_for_status()
    clock.now += COUNTDOWN
    return race


def seen_by(visitor, race):
    return visitor.get(f"/api/v1/races/{race}").raise_for_status().json()


def lines(visitor, race, *fields):
    return [tuple(player[field] for field in fields) for player in seen_by(visitor, race)["players"]]


def game_of(visitor, race):
    return visitor.state({"id": seen_by(visitor, race)["game"]})


def play(visitor, race, count=1000):
    """Makes the first legal move, that many times or to the end."""
    game = game_of(visitor, race)
    for _ in range(count):
        if not game["legal_moves"]:
            break
        game = visitor.play(game, game["legal_moves"][0])
    return game


def resign(visitor, race):
    return visitor.step(game_of(visitor, race), "resign").raise_for_status().json()


def stage_of(answer):
    return re.search(r'data-stage="([^"]*)"', answer.raise_for_status().text)[1]


def led_to(answer):
    assert answer.status_code == 303, answer.text
    return answer.headers["location"].removeprefix("/race/")
