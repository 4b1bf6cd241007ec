"""Plays daily deals through the API, by the test's clock."""

from datetime import datetime
from functools import cache

from tests.games import careless_game

LOS_ANGELES, TOKYO = "America/Los_Angeles", "Asia/Tokyo"
NEW_YORK, LONDON = "America/New_York", "Europe/London"


@cache
def games_by_score(rules, number):
    """Careless games with different scores, the best first."""
    games = {game.outcome.score: game for game in (careless_game(rules, number, seed) for seed in range(12))}
    return [games[score] for score in sorted(games)]


class Person:
    def __init__(self, visitor, clock, name, zone=None):
        self.web, self.clock, self.name = visitor, clock, name
        if zone:
            visitor.headers["Time-Zone"] = zone
        visitor.put("/api/v1/me", json={"name": name}).raise_for_status()

    def game(self, date="", rules="accordion", nth_best=0):
        deal = self.web.get(f"/api/v1/daily/{rules}", params={"date": date}).raise_for_status().json()["deal"]
        return games_by_score(rules, int(deal))[nth_best]

    def play(self, game, seconds=60, before_the_end=None):
        """Gives the score."""
        state = self.web.hurry(
            self.web.start(game.deal.rules.name, deal=str(game.deal.number)), *game.moves[:-1]
        )
        self.clock.advance(seconds=seconds)
        if before_the_end:
            before_the_end(state)
        return self.web.play(self.web.state(state), game.moves[-1])["score"]

    def play_at(self, moment, date="", **choice):
        """`moment` is in March 2026, UTC: "11T23:58"."""
        self.clock.now = datetime.fromisoformat(f"2026-03-{moment}Z")
        return self.play(self.game(date, **choice))

    def league(self, rules="accordion", **query):
        return self.web.get(f"/api/v1/league/{rules}", params=query).raise_for_status().json()["entries"]

    def found(self, name="Waders"):
        return self.web.post("/api/v1/clubs", json={"name": name}).raise_for_status().json()

    def join(self, club):
        return self.web.post("/api/v1/clubs/join", json={"invite": club["invite"]})


def names(entries):
    return [entry["name"] for entry in entries]
