import html
import re
from types import SimpleNamespace

import httpx
from sqlalchemy import func, select

from app.play.players import stamps
from app.play.players import store as players
from app.play.players.cookies import COOKIE, LINKS
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow
from tests.records import StoreDriver


class Visitor(httpx.Client):
    """A browser's cookie jar, with short cuts for the API and the table's form."""

    site = None  # If it runs in this process.

    def request(self, method, url, **options):
        """Sends a form with a stamp, as a page that was drawn just now would."""
        if method == "POST" and "/api/" not in str(url) and "as=" not in str(url):
            links = self.cookies.get(LINKS, "").split(".")
            url = httpx.URL(url).copy_add_param("as", stamps.of_stranger(list(filter(None, links))))
        if method == "POST":
            options["headers"] = {"Referer": str(self.base_url.join("/faq"))} | (options.get("headers") or {})
        return super().request(method, url, **options)

    def start(self, rules="accordion", **body):
        response = self.post("/api/v1/games", json={"rules": rules, **body})
        assert response.status_code == 201, response.text
        return response.json()

    def step(self, state, action="moves", **body):
        return self.post(
            f"/api/v1/games/{state['id']}/{action}", json={"revision": state["revision"], **body}
        )

    def play(self, state, *moves):
        for move in moves:
            state = self.step(state, move=move).raise_for_status().json()
        return state

    def hurry(self, state, *moves):
        """As `play`, but the moves between the first and the last go straight to the store."""
        if not self.site or len(moves) < 3:
            return self.play(state, *moves)
        first, *middle, last = moves
        self.play(state, first)
        store = StoreDriver(self.site.database)
        store.now = self.site.clock()
        player = store.read(players.find, self.cookies[COOKIE])
        saved = store.play(player, SimpleNamespace(id=state["id"]), middle, seconds=0)
        return self.play(state | {"revision": saved.revision}, last)

    def finish(self, game):
        return self.hurry(self.start(game.deal.rules.name, deal=str(game.deal.number)), *game.moves)

    def state(self, state):
        return self.get(f"/api/v1/games/{state['id']}").raise_for_status().json()

    def coach(self, state, question):
        return self.post(f"/api/v1/games/{state['id']}/{question}").raise_for_status().json()

    def board(self, rules="accordion", **query):
        return self.get(f"/api/v1/leaderboard/{rules}", params=query).raise_for_status().json()["entries"]

    def open(self, address):
        return self.get(address, follow_redirects=True)

    def agree(self, page):
        """Says yes to the question on a page, or at an address."""
        text = (self.open(page) if isinstance(page, str) else page).text
        found = re.search(r'action="(/agree/[^"]+)">(?s:.*?)name="then" value="([^"]+)"', text)
        action, then = map(html.unescape, found.groups())
        return self.post(action, data={"then": then}, follow_redirects=True)

    def press(self, table, htmx=True, do="", **fields):
        """Submits the form as it stands in the answer `table`: a move, or whatever else there is to `do`."""
        held = re.findall(
            r'name="(game|revision|rules|deal|cards|for|as|strict)" value="([^"]*)"', table.text
        )
        return self.post(
            f"/table/{do or 'move'}",
            data=dict(held) | fields,
            headers={"HX-Request": "true"} if htmx else {},
            follow_redirects=True,
        )


def score_of(table):
    (score,) = re.findall(r'data-score="(\d+)"', table.text)
    return int(score)


def free_cards(table):
    return re.findall(r'data-card="(\w+)"', table.text)


def words_of(response):
    """The text that a reader would see."""
    text = re.sub(r"(?s)<template (data-words|id)=.*?</template>", "", response.text)
    text = re.sub(r"</(p|h\d|li|td|dt|dd|div)>", " ", text)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", text)).split())


def stored(site):
    """How many players and games the database holds."""
    with site.database.reading() as records:
        return [
            records.core.scalar(select(func.count()).select_from(table)) for table in (PlayerRow, GameRow)
        ]
