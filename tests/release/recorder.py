"""Plays on a checkout of a release, and writes down its database and its answers.

Only the release's clock is changed: it is set to March 2026, and gains two seconds whenever it is read.
"""

import json
import re
import sqlite3
import subprocess
from contextlib import closing

from tests.postgres import scratch_database
from tests.release.client import COOKIE, Client
from tests.release.recording import FOLDER
from tests.release.survey import survey
from tests.servers import environment_for, running_server

DAYS = ("2026-03-03", "2026-03-04", "2026-03-10")  # Two days of one week, and one of the next.
DAILY_RULES = ("accordion", "five-piles")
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
    """A subclass has `play`, which returns what to ask afterwards, and the `tables`, parents first."""

    def __init__(self, checkout, folder):
        self.file = folder / "site.db"
        self.url = f"sqlite:///{self.file}"
        self.launcher = folder / "release"
        self.launcher.write_text(
            LAUNCHER.format(python=checkout / ".venv/bin/python", checkout=str(checkout))
        )
        self.launcher.chmod(0o700)
        self.cookies = {}
        self.games = {}

    def serving(self, day, url=None):
        return running_server(url or self.url, installed=self.launcher, DAY=day)

    def run(self, *arguments):
        environment = environment_for(self.url, DAY=DAYS[1])
        return subprocess.check_output([self.launcher, *arguments], env=environment, text=True)

    def join(self, server, device, name):
        client = Client(server)
        client.rename(name)
        self.cookies[device] = client.cookies[COOKIE]
        return client

    def keep(self, label, device, game, cards=None):
        self.games[label] = {"device": device, "cards": cards, "game": game}

    def winning_line(self, rules, **source):
        arguments = [source["deal"]] if "deal" in source else ["--cards", source["cards"]]
        return json.loads(self.run("solve", rules, *arguments, "--json"))["moves"]

    def win(self, client, rules, **source):
        return client.play(client.start(rules, **source), *self.winning_line(rules, **source))

    def play_daily(self, client, device, rules, day):
        client.open(f"/daily/{rules}")
        game = client.play_out(client.start(rules, deal=client.read(f"/daily/{rules}")["deal"]))
        self.keep(f"{device}'s {rules} daily of {day}", device, game)

    def record(self, format):
        questions = self.play()
        with closing(sqlite3.connect(self.file)) as connection:
            schema = connection.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
            write(format, "sqlite.sql", "\n".join(re.sub(r" +\n", "\n", f"{sql};") for (sql,) in schema))
            write(format, "rows.sql", "\n".join(inserts(connection, table) for table in self.tables))
        with scratch_database() as url, self.serving(DAYS[-1], url):
            dump = subprocess.check_output(["pg_dump", "--schema-only", "--no-owner", url], text=True)
        statements = re.findall(r"^(?:CREATE|ALTER) .*?;$", dump, re.MULTILINE | re.DOTALL)
        write(format, "postgresql.sql", "\n".join(statements))
        with self.serving(DAYS[-1]) as server:
            answers = survey(server, cookies=self.cookies, games=self.games, **questions)
        write(format, "answers.json", compact(questions | answers))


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


def write(format, name, text):
    (FOLDER / format).mkdir(exist_ok=True)
    (FOLDER / format / name).write_text(f"{text}\n", encoding="utf-8")
