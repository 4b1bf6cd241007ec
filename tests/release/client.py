"""A client of the site that knows only what the manual says."""

import re
from html.parser import HTMLParser

import httpx

API = "/api/v1"
COOKIE = "idle_year"


class Client(httpx.Client):
    """One browser, with its own cookie jar."""

    def __init__(self, server, cookie=None, headers=None):
        # Certificates take long to load, and nothing here uses TLS.
        super().__init__(base_url=server.url, headers=headers, timeout=120, trust_env=False, verify=False)
        if cookie:
            self.cookies.set(COOKIE, cookie, domain=self.base_url.host)

    def offer_game(self, rules="accordion", **body):
        return self.post(f"{API}/games", json={"rules": rules, **body})

    def offer_step(self, game, action="moves", **body):
        return self.post(f"{API}/games/{game['id']}/{action}", json={"revision": game["revision"], **body})

    def offer_question(self, game, question, **body):
        return self.post(f"{API}/games/{game['id']}/{question}", json=body or None)

    def offer_name(self, name):
        return self.put(f"{API}/me", json={"name": name})

    def offer_club(self, name):
        return self.post(f"{API}/clubs", json={"name": name})

    def offer_invite(self, invite):
        return self.post(f"{API}/clubs/join", json={"invite": invite})

    def start(self, rules="accordion", **body):
        return _game(self.offer_game(rules, **body), 201)

    def look(self, game):
        return _game(self.get(f"{API}/games/{game['id']}"))

    def step(self, game, action, **body):
        return _game(self.offer_step(game, action, **body))

    def play(self, game, *moves):
        for move in moves:
            game = self.step(game, "moves", move=move)
        return game

    def play_out(self, game):
        """Takes the first legal move, in the order of the alphabet, until there is none."""
        while game["legal_moves"]:
            game = self.play(game, game["legal_moves"][0])
        return game

    def ask(self, game, question, **body):
        return _json(self.offer_question(game, question, **body))

    def found_club(self, name):
        return _json(self.offer_club(name), 201)

    def join_club(self, club):
        return _json(self.offer_invite(club["invite"]))

    def export(self):
        return _json(self.get("/me/export"))

    def rename(self, name):
        return _json(self.offer_name(name))["name"]

    def read(self, path, **query):
        return _json(self.get(f"{API}{path}", params=query))

    def board(self, rules="accordion", **query):
        return self.read(f"/leaderboard/{rules}", **query)["entries"]

    def open(self, address):
        return Page(self.get(address, follow_redirects=True))

    def submit(self, page, typed=None):
        """Presses the first button of the first form that posts, having typed in its empty field."""
        form = next(form for form in page.forms if form.get("method") == "post")
        button = next(part for part in form["parts"] if part["type"] == "submit")
        fields = {
            part["name"]: part.get("value", typed if part["type"] == "text" else "") or ""
            for part in form["parts"]
            if "name" in part and (part is button or part["type"] in ("hidden", "text") or "checked" in part)
        }
        address = page.url.join(button.get("formaction", form.get("action", "")))
        return Page(self.post(address, data=fields, follow_redirects=True))


class Page(HTMLParser):
    """The hooks that browser tests may rely on, the page's links, forms and text."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200, response.url
        assert response.headers["content-type"].startswith("text/html")
        self.url = response.url
        self.forms = []
        self._parts = []
        self.elements = []
        self.text = ""
        self.feed(re.sub(r"<template\b.*?</template>", "", response.text, flags=re.DOTALL))

    def handle_starttag(self, tag, attributes):
        self.elements.append(element := dict(attributes))
        if tag == "form":
            self._parts = []
            self.forms.append(element | {"parts": self._parts})
        elif tag in ("input", "textarea", "button"):
            self._parts.append({"type": "submit" if tag == "button" else "text"} | element)

    def handle_endtag(self, tag):
        if tag == "form":
            self._parts = []

    def handle_data(self, data):
        self.text += data

    def values(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]

    @property
    def table(self):
        [tally] = [element for element in self.elements if "data-score" in element]
        assert self.values("data-status") == [tally["data-status"]]
        return {
            "score": int(tally["data-score"]),
            "status": tally["data-status"],
            "free": sorted(self.values("data-card")),
        }

    @property
    def finishes(self):
        """The ids of the replays that it links to, in order."""
        links = [link for link in self.values("href") if link.startswith("/replay/")]
        return list(dict.fromkeys(link.removeprefix("/replay/") for link in links))


def table_of(game):
    """What `Page.table` should be for a game of the API."""
    free = [pile[-1] for pile in game["piles"] if pile] + game["reserve"]
    return {"score": game["score"], "status": game["status"], "free": sorted(free)}


def address_of(game, cards=None):
    if game["deal"] is None:
        return str(httpx.URL(f"/play/{game['rules']}/custom", params={"cards": cards}))
    return f"/play/{game['rules']}/{game['deal']}"


def refusal(response):
    """An error's status and code, once its shape is checked."""
    body = response.json()
    assert isinstance(body["message"], str) and body["message"]
    if response.status_code in (429, 503):
        assert int(response.headers["Retry-After"]) > 0
    return response.status_code, body["error"]


def assert_holds(answer, released):
    """Added fields are no break, at any depth."""
    held = _cut_to(answer, released)
    assert held == released, f"\nnow:      {held}\nreleased: {released}"


def _cut_to(answer, released):
    if isinstance(answer, dict) and isinstance(released, dict):
        return {key: _cut_to(answer[key], released[key]) for key in released if key in answer}
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return [_cut_to(*pair) for pair in zip(answer, released, strict=True)]
    return answer


def _json(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def _game(response, status=200):
    game = _json(response, status)
    return game | {"legal_moves": sorted(game["legal_moves"])}  # Their order is not promised.
