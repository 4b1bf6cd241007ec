"""Plays on a checkout of release 1.0.0, and writes its database and its answers into recorded/.

    TEST_POSTGRES_URL=... python -m tests.release.record CHECKOUT

It is kept to show where the recording came from. The only change to the release is its clock, which
is set to March 2026 and gains two seconds whenever it is read.
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.postgres import scratch_database
from tests.release.client import COOKIE, Client
from tests.release.known import PYSOL_DEALS, RULE_SETS, WINNABLE_ROW, WINNING_LINE
from tests.release.recording import FOLDER
from tests.servers import environment_for, running_server

DAYS = ("2026-03-03", "2026-03-04")
DAILY_RULES = ("accordion", "five-piles")
TABLES = (
    *("idle_year_version", "players", "devices", "transfers"),
    *("games", "finishes", "helps", "dailies", "standings"),
)
LAUNCHER = """#!{python}
import functools, itertools, os, sys
from datetime import datetime, timedelta
sys.path.insert(0, {checkout!r})
from app.cli import main, worker
start, ticks = datetime.fromisoformat(os.environ["DAY"] + "T12:00Z"), itertools.count()
worker.Site = functools.partial(worker.Site, clock=lambda: start + timedelta(seconds=2 * next(ticks)))
sys.exit(main())
"""


class Recorder:
    def __init__(self, checkout, folder):
        self.file = folder / "site.db"
        self.url = f"sqlite:///{self.file}"
        self.launcher = folder / "release"
        self.launcher.write_text(LAUNCHER.format(python=sys.executable, checkout=str(checkout)))
        self.launcher.chmod(0o700)
        self.cookies = {}
        self.games = {}

    def serving(self, day, url=None):
        return running_server(url or self.url, installed=self.launcher, DAY=day)

    def run(self, *arguments):
        environment = environment_for(self.url, DAY=DAYS[-1])
        return subprocess.check_output([self.launcher, *arguments], env=environment, text=True)

    def join(self, server, device, name):
        client = Client(server)
        client.rename(name)
        self.cookies[device] = client.cookies[COOKIE]
        return client

    def keep(self, label, device, game, cards=None):
        self.games[label] = {"device": device, "cards": cards, "game": game}

    def win(self, client, rules, **source):
        arguments = [source["deal"]] if "deal" in source else ["--cards", source["cards"]]
        line = json.loads(self.run("solve", rules, *arguments, "--json"))["moves"]
        return client.play(client.start(rules, **source), *line)

    def play_daily(self, client, device, rules, day):
        client.open(f"/daily/{rules}")
        game = client.play_out(client.start(rules, deal=client.read(f"/daily/{rules}")["deal"]))
        self.keep(f"{device}'s {rules} daily of {day}", device, game)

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

    def answers(self, server):
        stranger = Client(server)
        devices = {device: Client(server, cookie) for device, cookie in self.cookies.items()}
        exports = {device: client.get("/me/export").json() for device, client in devices.items()}
        queries = [f"{rules}?aid={aid}" for rules in DAILY_RULES for aid in ("none", "undo", "solver")]
        queries += [*RULE_SETS, "accordion?deal=617", "accordion?deal=7", "five-piles?deal=10&aid=solver"]
        pages = [f"/leaderboard/{rules}/daily/{day}" for rules in DAILY_RULES for day in DAYS]
        pages += [
            "/leaderboard/accordion",
            "/leaderboard/accordion/617",
            "/leaderboard/five-piles?aid=solver",
        ]
        return {
            "cookies": self.cookies,
            "games": {
                label: kept | {"game": devices[kept["device"]].look(kept["game"])}
                for label, kept in self.games.items()
            },
            "exports": exports,
            "boards": {query: stranger.get(f"/api/v1/leaderboard/{query}").json() for query in queries},
            "board_pages": {address: stranger.open(address).finishes for address in pages},
            "replays": {
                finish["id"]: {
                    "device": device,
                    "table": devices[device].open(f"/replay/{finish['id']}").table,
                }
                for device, export in exports.items()
                for game in export["games"]
                for finish in game["finishes"]
            },
        }

    def record(self):
        with self.serving(DAYS[0]) as server:
            self.play_first_day(server)
        with self.serving(DAYS[1]) as server:
            self.play_daily(Client(server, self.cookies["wren"]), "wren", "accordion", DAYS[1])
            self.play_with_aid(server)
            self.play_and_transfer(server)
            self.play_and_hide(server)
            trails = self.play_every_rule_set(server)
            answers = self.answers(server) | {"trails": trails}
        write("answers.json", compact(answers))
        with closing(sqlite3.connect(self.file)) as connection:
            schema = connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
            write("sqlite.sql", "\n".join(re.sub(r" +\n", "\n", f"{sql};") for (sql,) in schema))
            write("rows.sql", "\n".join(inserts(connection, table) for table in TABLES))
        with scratch_database() as url, self.serving(DAYS[1], url):
            dump = subprocess.check_output(["pg_dump", "--schema-only", "--no-owner", url], text=True)
        statements = re.findall(r"^(?:CREATE|ALTER) .*?;$", dump, re.MULTILINE | re.DOTALL)
        write("postgresql.sql", "\n".join(statements))


def inserts(connection, table):
    """In SQL that both engines read."""
    columns = connection.execute("SELECT name, type FROM pragma_table_info(?)", [table]).fetchall()
    literals = [
        f"iif({name}, 'TRUE', 'FALSE')" if kind == "BOOLEAN" else f"quote({name})" for name, kind in columns
    ]
    rows = connection.execute(f"SELECT {', '.join(literals)} FROM {table}")
    values = ",\n".join(f"({', '.join(row)})" for row in rows)
    return f"INSERT INTO {table} ({', '.join(name for name, _ in columns)}) VALUES\n{values};"


def compact(value, indent=""):
    """JSON with a line for each game, board or finish."""
    inner = indent + " "
    if isinstance(value, dict) and (len(indent) < 2 or "games" in value):
        lines = [f"{inner}{json.dumps(key)}: {compact(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and len(indent) == 3:
        return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def write(name, text):
    (FOLDER / name).write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Recorder(Path(sys.argv[1]).resolve(), Path(scratch)).record()
