"""A player who uses the JSON API of real servers."""

import ssl

import httpx

_TLS = ssl.create_default_context()  # Never used, but slow to make once for each client.


class Visitor(httpx.Client):
    """A browser's cookies belong to a host whatever its port, so one visitor can use several servers."""

    def __init__(self):
        super().__init__(timeout=60, trust_env=False, verify=_TLS)

    def begin(self, server, rules="accordion", deal="1"):
        answer = self.post(f"{server.url}/api/v1/games", json={"rules": rules, "deal": deal})
        return answer.raise_for_status().json()

    def look(self, server, game):
        return self.get(f"{server.url}/api/v1/games/{game['id']}").raise_for_status().json()

    def offer_move(self, server, game):
        move = {"move": game["legal_moves"][0], "revision": game["revision"]}
        return self.post(f"{server.url}/api/v1/games/{game['id']}/moves", json=move)

    def move(self, server, game):
        return self.offer_move(server, game).raise_for_status().json()

    def board(self, server, rules="accordion"):
        return self.get(f"{server.url}/api/v1/leaderboard/{rules}").raise_for_status().json()["entries"]
