"""What was played on each release to make recorded/. It is kept to show where the recordings came from.

    TEST_POSTGRES_URL=... python -m tests.release.record FORMAT CHECKOUT

The checkout needs its own `.venv`. A release never changes, so this posts straight to its forms' addresses.
"""

import re
import sys
import tempfile
from pathlib import Path

from tests.release.client import API, COOKIE, Client, address_of
from tests.release.known import PYSOL_DEALS, RULE_SETS, WINNABLE_ROW, WINNING_LINE
from tests.release.recorder import DAILY_RULES, DAYS, Recorder
from tests.servers import wait_until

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
            post(heron, self.pause_address(game), data={"game": game["id"], "revision": game["revision"]})
            self.keep(label, "heron", heron.play_out(heron.look(game)) if label == "resumed" else game)

    def pause_address(self, game):
        return f"{address_of(game)}/pause"


class Format0015(Format0007):
    """Commit 21d997a: ratings, races, time zones, ticks of the course, and a merge of two rated players."""

    tables = (
        *Format0007.tables,
        *("entrants", "league_days", "passed_lessons", "races", "racers", "rated_games", "ratings"),
    )

    def play(self):
        with self.serving(DAYS[0]) as server:
            wren, vole = self.join(server, "wren", "Wren"), self.join(server, "vole", "Vole <b>&'山雀")
            magpie, phone = self.join(server, "hidden", "Magpie"), self.join(server, "phone", "Otter")
            laptop = self.join(server, "laptop", "Stoat")
            vole.headers["Time-Zone"] = "Asia/Tokyo"
            club = wren.found_club("Hedgerow 雀")
            for client in (vole, magpie, phone, laptop):
                client.join_club(club)
            for client, device in [(wren, "wren"), (vole, "vole"), (magpie, "hidden"), (phone, "phone")]:
                self.play_daily(client, device, "accordion", DAYS[0])
            self.run("players", "hide", "Magpie")
            self.challenge(wren, vole)
            self.practise(wren)
            self.take_lessons(wren)
            self.earn_ratings(wren, vole, phone, laptop)
        with self.serving(DAYS[1]) as server:
            wren, vole, phone = (Client(server, self.cookies[name]) for name in ("wren", "vole", "phone"))
            self.play_daily(wren, "wren", "five-piles", DAYS[1])
            races = self.race(wren, vole, phone)
        with self.serving(DAYS[2]) as server:
            wren, phone, laptop = (Client(server, self.cookies[name]) for name in ("wren", "phone", "laptop"))
            link = re.search(r"/transfer#[\w-]+", post(phone, "/me/transfer").text)[0]
            post(laptop, "/transfer", data={"link": link, "agreed": "yes"})
            self.cookies["laptop"] = laptop.cookies[COOKIE]
            heron = self.join(server, "heron", "Heron")
            heron.join_club(club)
            self.play_daily(heron, "heron", "accordion", DAYS[2])
            self.pause(heron)
            post(wren, "/options", json={"four-colour": True, "clock": False})
            link = re.search(r"/recover#[\w-]+", post(wren, "/me/recovery", data={"do": "make"}).text)[0]
            self.settle(server)
            under_way = self.leave_strict_games_under_way(server)
        weeks = [f"accordion?week={DAYS[0]}", f"five-piles?week={DAYS[0]}", f"accordion?week={DAYS[2]}"]
        weeks.append(f"{weeks[0]}&aid=none")
        return {
            "boards": [*BOARDS, "accordion?deal=617"],
            "board_pages": DAILY_BOARDS,
            "leagues": [*weeks, *(f"{week}&club={club['id']}" for week in weeks)],
            "races": races,
            "club": club,
            "recovery_link": link,
            "under_way": under_way,
        }

    def practise(self, wren):
        """As before, and the sweeper is marked in the game that is played on."""
        super().practise(wren)
        game = self.games["played on"]["game"]
        wren.put(f"{API}/games/{game['id']}/sweeper", json={"sweeper": "9"}).raise_for_status()

    def take_lessons(self, wren):
        """Two games and a quiz are passed, and another game is begun."""
        for name, count in [("slides-and-leaps", None), ("work-out-the-ending", None), ("clear-behind", 1)]:
            fields = dict(post(wren, f"/learn/{name}").url.params, rules="accordion", deal="custom")
            cards = fields["cards"]
            first, *rest = self.winning_line("accordion", cards=cards)[:count]
            post(wren, "/table/move", data=fields | {"move": first})
            self.keep(name, "wren", wren.play(wren.look(wren.export()["games"][0]), *rest), cards)
        for rank in "A23456789TJQK":
            post(wren, "/learn/choose-a-sweeper/3", data={"pick": f"{rank}S"})
        assert len(wren.export()["lessons"]) == 3

    def pause_address(self, game):
        return "/table/pause"

    def earn_ratings(self, wren, vole, phone, laptop):
        """Wren has the 20 games that the list asks for. The other three are provisional."""
        self.keep("rated", "wren", wren.play_out(wren.start(rated=True)))
        for _ in range(19):
            give_up = wren.step(wren.start(rated=True), "resign")
        self.keep("rated and given up", "wren", give_up)
        self.keep("rated five piles", "vole", vole.play_out(vole.start("five-piles", rated=True)))
        game = vole.start(rated=True)
        self.keep("rated and out of time", "vole", vole.play(game, game["legal_moves"][0]))
        for client in (phone, laptop, phone):
            counted(client, client.play_out(client.start(rated=True)))

    def race(self, host, *guests):
        """In a race, two finish and one gives up. In its rematch, that one runs out of time."""
        race = post(host, f"{API}/races", json={"rules": "accordion"}).json()["id"]
        for guest in guests:
            post(guest, f"{API}/races/{race}/join")
        games = start_race(race, host, *guests)
        self.keep("raced", "wren", host.play_out(games[0]))
        guests[0].play_out(guests[0].play(games[1], games[1]["legal_moves"][-1]))
        guests[1].step(guests[1].play(games[2], games[2]["legal_moves"][0]), "resign")
        for racer in (host, guests[1]):
            rematch = post(racer, f"/race/{race}/rematch").url.path.removeprefix("/race/")
        host.play_out(start_race(rematch, host, guests[1])[0])
        return race, rematch

    def settle(self, server):
        """Reads each strict game again, once it has its number and has been counted."""
        for kept in self.games.values():
            client = Client(server, self.cookies[kept["device"]])
            if kept["game"]["deadline"]:
                kept["game"] = counted(client, kept["game"])

    def leave_strict_games_under_way(self, server):
        """Time changes these, so their players are left out of the survey."""
        newt, toad = Client(server), Client(server)
        rated = newt.start(rated=True)
        rated = newt.play(rated, rated["legal_moves"][0])
        race, lobby = (post(toad, f"{API}/races", json={"rules": "accordion"}).json()["id"] for _ in range(2))
        post(newt, f"{API}/races/{race}/join")
        game, _ = start_race(race, toad, newt)
        toad.step(toad.play(game, game["legal_moves"][0]), "resign")  # A finish would reach the boards later.
        cookies = {"newt": newt.cookies[COOKIE], "toad": toad.cookies[COOKIE]}
        return {"cookies": cookies, "rated": rated, "race": race, "lobby": lobby}


def counted(client, game):
    wait_until(lambda: not game["rated"] or client.look(game)["rating"])
    return client.look(game)


def start_race(race, host, *guests):
    """Each racer's game, once the countdown is over."""
    post(host, f"{API}/races/{race}/start")
    wait_until(lambda: host.read(f"/races/{race}")["game"])
    return [racer.look({"id": racer.read(f"/races/{race}")["game"]}) for racer in (host, *guests)]


def post(client, address, **body):
    return client.post(address, follow_redirects=True, **body).raise_for_status()


if __name__ == "__main__":
    format, checkout = sys.argv[1:]
    recorder = {"0001": Format0001, "0007": Format0007, "0015": Format0015}[format]
    with tempfile.TemporaryDirectory() as scratch:
        recorder(Path(checkout).resolve(), Path(scratch)).record(format)
