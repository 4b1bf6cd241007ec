"""What was played on each release to make recorded/. It is kept to show where the recordings came from.

    TEST_POSTGRES_URL=... python -m tests.release.record FORMAT CHECKOUT

The checkout needs its own `.venv`. A release never changes, so this posts straight to its forms' addresses.
"""

import re
import sys
import tempfile
from pathlib import Path

from tests.release.client import COOKIE, Client, address_of
from tests.release.known import PYSOL_DEALS, RULE_SETS, WINNABLE_ROW, WINNING_LINE
from tests.release.recorder import DAILY_RULES, DAYS, Recorder

BOARDS = [f"{rules}?aid={aid}" for rules in DAILY_RULES for aid in ("none", "undo", "solver")]
DAILY_BOARDS = [f"/leaderboard/{rules}/daily/{day}" for rules in DAILY_RULES for day in DAYS[:2]]


class Format0001(Recorder):
    """Commit 7405a13: games of every kind, aid, boards, a transfer and a hidden player."""

    tables = (
        *("idle_year_version", "players", "devices", "transfers"),
        *("games", "finishes", "helps", "dailies", "standings"),
    )

    def play(self):
        with self.serving(DAYS[0]) as server:
            self.play_first_day(server)
        with self.serving(DAYS[1]) as server:
            self.play_daily(Client(server, self.cookies["wren"]), "wren", "accordion", DAYS[1])
            self.play_with_aid(server)
            self.play_and_transfer(server)
            self.play_and_hide(server)
            trails = self.play_every_rule_set(server)
        deals = ["accordion?deal=617", "accordion?deal=7", "five-piles?deal=10&aid=solver"]
        pages = ["/leaderboard/accordion", "/leaderboard/accordion/617", "/leaderboard/five-piles?aid=solver"]
        return {
            "boards": [*BOARDS, *RULE_SETS, *deals],
            "board_pages": DAILY_BOARDS + pages,
            "trails": trails,
        }

    def play_first_day(self, server):
        wren = self.join(server, "wren", "Wren")
        self.play_daily(wren, "wren", "accordion", DAYS[0])
        self.keep("classic", "wren", self.win(wren, "accordion", deal="617"))
        self.keep("classic five piles", "wren", self.win(wren, "five-piles", deal="10"))
        typed = wren.play(wren.start(cards=WINNABLE_ROW), *WINNING_LINE)
        self.keep("typed", "wren", typed, WINNABLE_ROW)
        for label, address in [("endgame", "/endgames/1"), ("lesson", "/lesson")]:
            cards = wren.open(address).url.params["cards"]
            self.keep(label, "wren", self.win(wren, "accordion", cards=cards), cards)
        cards = " ".join(PYSOL_DEALS[32_000].split()[:9])
        game = wren.start(cards=cards)
        self.keep("unfinished typed", "wren", wren.play(game, game["legal_moves"][0]), cards)
        game = wren.play(wren.start("five-piles", deal="1"), "2D-JD", "deal", "KD", "KC")
        self.keep("something to redo", "wren", wren.step(game, "undo", to=2))

    def play_with_aid(self, server):
        vole = self.join(server, "vole", "Vole <b>&'山雀")
        self.play_daily(vole, "vole", "accordion", DAYS[1])
        self.play_daily(vole, "vole", "five-piles", DAYS[1])
        stuck = vole.play_out(vole.start(deal="617"))
        self.keep("undo", "vole", vole.play_out(vole.step(stuck, "undo", to=5)))
        game = vole.start("five-piles", deal="10")
        while game["status"] == "playing":
            game = vole.play(game, vole.ask(game, "hint")["move"])
        self.keep("solver", "vole", game)
        game = vole.start(deal="2")
        self.keep("hinted", "vole", vole.play(game, vole.ask(game, "hint")["move"]))
        self.keep("abandoned", "vole", vole.play(vole.start("five-piles", deal="3"), "deal"))
        self.keep("restarted", "vole", vole.play(vole.start("five-piles", deal="3"), "deal", "deal"))
        self.keep("untouched", "vole", vole.start(deal=str(10**20)))
        game = vole.play(vole.start("five-piles", deal="4"), "deal")
        while game["revision"] < 4999:
            game = vole.step(vole.step(game, "undo"), "redo")
        self.keep("one step from the limit", "vole", game)

    def play_and_transfer(self, server):
        phone, laptop = self.join(server, "phone", "Otter"), self.join(server, "laptop", "Stoat")
        self.keep("before a transfer", "phone", phone.play_out(phone.start(deal="617")))
        self.keep("merged by a transfer", "laptop", laptop.play_out(laptop.start("five-piles", deal="10")))
        link = re.search(r"/transfer#[\w-]+", phone.post("/me/transfer").text)[0]
        assert laptop.post("/transfer", data={"link": link, "agreed": "true"}).status_code == 303
        self.cookies["laptop"] = laptop.cookies[COOKIE]
        self.keep("after a transfer", "laptop", laptop.play(laptop.start("five-piles", deal="5"), "deal"))
        phone.post("/me/transfer").raise_for_status()  # A link that is never used.

    def play_and_hide(self, server):
        magpie = self.join(server, "hidden", "Magpie")
        self.keep("hidden", "hidden", self.win(magpie, "accordion", deal="7"))
        self.run("players", "hide", "Magpie")

    def play_every_rule_set(self, server):
        """The score and the legal moves at each step. The first of those moves is the one played."""
        heron, trails = self.join(server, "heron", "Heron"), {}
        for rules in RULE_SETS:
            game, trails[rules] = heron.start(rules, deal="11"), []
            while game["legal_moves"]:
                trails[rules].append(" ".join([str(game["score"]), *game["legal_moves"]]))
                game = heron.play(game, game["legal_moves"][0])
            self.keep(rules, "heron", game)
        return trails


class Format0007(Recorder):
    """Commit 9b5055f: clubs, weeks, a challenge, practice, lessons, options, pauses, a recovery link."""

    tables = (
        *Format0001.tables,
        *("daily_finishes", "weeks", "clubs", "members", "duels"),
        *("studies", "mistakes", "kept_reviews", "options"),
    )

    def play(self):
        with self.serving(DAYS[0]) as server:
            wren, vole = self.join(server, "wren", "Wren"), self.join(server, "vole", "Vole <b>&'山雀")
            magpie = self.join(server, "hidden", "Magpie")
            club = wren.found_club("Hedgerow 雀")
            vole.join_club(club)
            magpie.join_club(club)
            for client, device in [(wren, "wren"), (vole, "vole"), (magpie, "hidden")]:
                self.play_daily(client, device, "accordion", DAYS[0])
            self.run("players", "hide", "Magpie")
            self.challenge(wren, vole)
            self.practise(wren)
            self.take_lessons(wren)
            (empty := Client(server)).start(deal="9")  # With an untouched game, for `prune`.
            self.cookies["empty"] = empty.cookies[COOKIE]
        with self.serving(DAYS[1]) as server:
            wren, vole = (Client(server, self.cookies[device]) for device in ("wren", "vole"))
            deal = wren.read("/daily/accordion")["deal"]
            self.keep("a daily won", "wren", self.win(wren, "accordion", deal=deal))
            vole.ask(vole.start(deal=deal), "hint")
            self.keep("a daily with the solver", "vole", vole.play_out(vole.start(deal=deal)))
            self.play_daily(vole, "vole", "five-piles", DAYS[1])
        with self.serving(DAYS[2]) as server:
            wren, heron = Client(server, self.cookies["wren"]), self.join(server, "heron", "Heron")
            heron.join_club(club)  # The first week's winner has been named.
            heron.found_club("Alone")
            self.play_daily(heron, "heron", "accordion", DAYS[2])
            self.pause(heron)
            post(wren, "/options", json={"four-colour": True, "clock": False})
            link = re.search(r"/recover#[\w-]+", post(wren, "/me/recovery", data={"do": "make"}).text)[0]
            otter, stoat = self.join(server, "otter", "Otter"), self.join(server, "stoat", "Stoat")
            self.keep("otter's", "otter", otter.play_out(otter.start("five-piles-gaps", deal="354")))
            self.keep("stoat's", "stoat", stoat.play_out(stoat.start("five-piles-gaps", deal="354")))
        weeks = [f"accordion?week={DAYS[0]}", f"five-piles?week={DAYS[0]}", f"accordion?week={DAYS[2]}"]
        return {
            "boards": [*BOARDS, "accordion?deal=617"],
            "board_pages": DAILY_BOARDS,
            "leagues": [*weeks, *(f"{week}&club={club['id']}" for week in weeks)],
            "club": club,
            "recovery_link": link,
        }

    def challenge(self, wren, vole):
        sent = wren.play_out(wren.start(deal="617"))
        self.keep("challenge", "wren", sent)
        reply = vole.play_out(vole.start(deal="617"))
        post(vole, f"/challenge/{sent['finish']}")
        self.keep("reply", "vole", vole.play_out(vole.step(reply, "undo", to=len(reply["moves"]) - 1)))
        comparison = next(link for link in vole.open("/me").values("href") if "/against/" in link)
        post(vole, f"{comparison}/answer")

    def practise(self, wren):
        """One position is missed and the rest wait. A review is kept, by playing on from it."""
        wren.open("/practice")
        post(wren, post(wren, "/practice").url.path)
        game = wren.play_out(wren.start(deal="5"))
        wren.ask(game, "review")
        fields = {"moves": " ".join(game["moves"]), "revision": game["revision"], "live": game["id"]}
        post(wren, f"/review/{game['id']}/play-on", data=fields | {"at": 3, "better": game["moves"][3]})
        self.keep("played on", "wren", game)

    def take_lessons(self, wren):
        for label, name, count in [("passed", "slides-and-leaps", None), ("begun", "work-out-the-ending", 1)]:
            address = post(wren, f"/learn/{name}").url
            cards = address.params["cards"]
            first, *rest = self.winning_line("accordion", cards=cards)[:count]
            post(wren, address, data={"move": first})
            game = wren.look(wren.export()["games"][0])
            self.keep(f"a lesson {label}", "wren", wren.play(game, *rest), cards)
        assert wren.open("/learn").text.count("Passed:") == 2  # The release ticks the quiz between them too.

    def pause(self, heron):
        for label, deal in [("resumed", "1"), ("paused", "2")]:
            game = heron.play(heron.start("five-piles", deal=deal), "deal")
            post(heron, f"{address_of(game)}/pause", data={"game": game["id"], "revision": game["revision"]})
            self.keep(label, "heron", heron.play_out(heron.look(game)) if label == "resumed" else game)


def post(client, address, **body):
    return client.post(address, follow_redirects=True, **body).raise_for_status()


if __name__ == "__main__":
    format, checkout = sys.argv[1:]
    recorder = {"0001": Format0001, "0007": Format0007}[format]
    with tempfile.TemporaryDirectory() as scratch:
        recorder(Path(checkout).resolve(), Path(scratch)).record(format)
