"""A player's way through the whole site, with a new friend. It leaves out the coach, and static files."""

import html
import re
from collections.abc import Callable
from datetime import UTC, datetime

import httpx

from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from app.play.players import stamps
from app.play.players.cookies import LINKS
from benchmarks.load import random_game

_RULES = {"rules": "accordion"}
_PLAIN_PAGES = """
    / /friends /me /me/games /me/challenges /me/export /me/delete /choose /analysis /how-to-play /faq /about
    /play/accordion /new/accordion /daily /daily/accordion /daily/puzzle /daily/accordion/{today}/results
    /leaderboard /leaderboard/accordion /leaderboard/accordion/10 /leaderboard/accordion/daily/{today}
    /league /clubs /clubs/join /rated/accordion /ratings/accordion /learn /puzzles /endgames/1
    /learn/slides-and-leaps /learn/choose-a-sweeper/1 /transfer /recover
    /manifest.webmanifest /welcome /offline /service-worker.js /preview/accordion/{number}.png
    /api/v1/me /api/v1/games /api/v1/daily/accordion /api/v1/leaderboard/accordion /api/v1/league/accordion
    /api/v1/ratings/accordion
"""


class Browser(httpx.Client):
    def submit(self, address: str, **form: str) -> httpx.Response:
        """Sends a form as one of our pages would."""
        return self.post(address, data=self._stamped(form), headers={"Referer": f"{self.base_url}/faq"})

    def press(self, table: httpx.Response, button: str = "move", **form: str) -> httpx.Response:
        held = dict(re.findall(r'name="(game|revision|rules|deal|for|strict)" value="([^"]*)"', table.text))
        return self.post(f"/table/{button}", data=self._stamped(held | form), headers={"HX-Request": "true"})

    def _stamped(self, form: dict[str, str]) -> dict[str, str]:
        links = re.findall(r"\w+", self.cookies.get(LINKS) or "")
        return form | {stamps.FIELD: stamps.of_stranger(links)}


def take(player: Browser, new_browser: Callable[[], Browser], number: int) -> None:
    """`number` is that of a deal which the player has not played."""
    for address in _PLAIN_PAGES.format(today=datetime.now(UTC).date(), number=number).split():
        player.get(address)
    game = random_game(Deal.numbered(RULE_SETS["accordion"], number))
    with new_browser() as friend, new_browser() as other_device:
        _share(player, friend, _play(player, game), game)
        _other_forms(player)
        _club(player, friend)
        _race(player, friend)
        _api(player, friend)
        _devices(friend, other_device)
    with new_browser() as host, new_browser() as guest:
        _start_a_race(host, guest)


def _found(pattern: str, answer: httpx.Response) -> str:
    found = re.search(pattern, answer.text)
    assert found, f"{answer.url} has {pattern}"
    return found[1]


def _finish(player: Browser, table: httpx.Response, game: Game) -> httpx.Response:
    for move in game.moves:
        table = player.press(table, move=move)
    return table


def _play(player: Browser, game: Game) -> str:
    """Gives the id of the finished game."""
    table = player.press(player.get(f"/play/accordion/{game.deal.number}"), move=game.moves[0])
    for button in ("undo", "redo", "pause", "resume", "strategy", "look", "restart"):
        table = player.press(table, button, strategy="K")
    result = _finish(player, table, game)
    game_id = _found(r'name="game" value="(\w+)"', result)
    for address in ("/game/", "/resume/", "/table/record?game="):
        player.get(address + game_id)
    player.get(_found(r'href="(/replay/\w+)"', result))
    return game_id


def _share(player: Browser, friend: Browser, game_id: str, game: Game) -> None:
    link = f"/challenge/{game_id}"
    friend.get(f"/preview{link}.png")
    result = _finish(friend, friend.submit(link, player_name="Wren"), game)
    player.get(link)
    player.get(comparison := f"{link}/against/{_found(r'/replay/([0-9a-f]+)', result)}")
    player.submit(f"{comparison}/answer")
    agree = _found(r'action="(/agree/[^"]+)"', friend.get(with_moves := f"{comparison}?moves=true"))
    friend.submit(html.unescape(agree), then=with_moves)


def _other_forms(player: Browser) -> None:
    player.submit("/learn/slides-and-leaps")
    player.submit("/learn/choose-a-sweeper/1", show="yes")
    player.submit("/practice")
    player.press(player.submit("/rated/accordion"), "resign")
    player.submit("/me/name", name="Heron")
    player.post(f"/options?{stamps.FIELD}={stamps.of_stranger([])}", json={"blocks": True})


def _club(player: Browser, friend: Browser) -> None:
    members = player.submit("/clubs", name="Waders")
    club, invite = members.url.path.removesuffix("/members"), _found(r"/clubs/join#([\w-]+)", members)
    friend.get(f"/clubs/join/{invite}")
    friend.submit("/clubs/join", link=invite, agreed="yes")
    player.submit(f"{club}/view", aid="none")
    members = player.submit(f"{club}/invitation")
    player.submit(f"{club}/remove", member=_found(r'name="member" value="(\w+)"', members))
    player.submit(f"{club}/leave")


def _race(player: Browser, friend: Browser) -> None:
    """It is not played, since that would mean waiting for its countdown: see `benchmarks.races`."""
    race = player.submit("/race", rules="accordion").url.path
    friend.submit(f"{race}/join")
    player.get("/race/mine/banner")
    for part in ("live", "strip", "standings"):
        player.get(f"{race}/{part}")
    for racer in (friend, player):
        racer.submit(f"{race}/leave")


def _api(player: Browser, friend: Browser) -> None:
    game = f"/api/v1/games/{player.post('/api/v1/games', json=_RULES).json()['id']}"
    player.post(f"{game}/moves", json={"revision": 0, "move": player.get(game).json()["legal_moves"][0]})
    player.post(f"{game}/undo", json={"revision": 1})
    player.post(f"{game}/redo", json={"revision": 2})
    player.put(f"{game}/sweeper", json={"sweeper": "K"})
    player.put("/api/v1/me", json={"name": "Heron"})
    rated = player.post("/api/v1/games", json=_RULES | {"rated": True}).json()
    player.post(f"/api/v1/games/{rated['id']}/resign", json={"revision": rated["revision"]})

    club = player.post("/api/v1/clubs", json={"name": "Divers"}).json()
    friend.post("/api/v1/clubs/join", json={"invite": club["invite"]})
    for member in (friend, player):
        member.delete(f"/api/v1/clubs/{club['id']}/members/me")

    race = friend.post("/api/v1/races", json=_RULES).json()["id"]
    player.post(f"/api/v1/races/{race}/join")
    player.get(f"/api/v1/races/{race}")
    player.submit(f"/race/{race}/leave")


def _start_a_race(host: Browser, guest: Browser) -> None:
    race = host.submit("/race", rules="accordion").url.path
    guest.submit(f"{race}/join", player_name="Tern")
    host.submit(f"{race}/start", player_name="Swift", without_absent="yes")


def _devices(friend: Browser, other_device: Browser) -> None:
    """As the friend, whose games can be spared. `benchmarks.big_player` merges and deletes a long history."""
    friend.submit("/me/recovery")
    friend.submit("/me/sign-out/link")
    link = _found(r"(/transfer#[\w-]+)", friend.submit("/me/transfer"))
    other_device.submit("/transfer", link=link, agreed="yes")
    other_device.submit("/me/sign-out", has_way_back="yes")
    friend.submit("/me/sign-out/others")
    friend.submit("/me/delete")
