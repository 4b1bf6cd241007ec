"""Pairs of the site's writes, the second sent while the first stands still before one of its statements."""

import random
import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from itertools import count, product
from threading import Event

import pytest
from sqlalchemy import event, text

from app.engine.coaching.lessons import Quiz
from app.engine.game import Game
from app.features.challenges import links
from app.features.clubs import store as clubs
from app.features.daily import known_deals
from app.features.devices import store as transfers
from app.features.learn.lessons import LESSONS
from app.features.races import lobby
from app.features.ratings import ledger, scoring
from app.play import deadlines, strict
from app.play.players.cookies import COOKIE
from app.site.account import chores
from app.site.features import SCHEMA
from tests.records import ACCORDION, DEAL_1, DEAL_2, StoreDriver, moves_scoring

WRITES_OR_LOCKS = re.compile(r"^(INSERT|UPDATE|DELETE)|FOR .*UPDATE|advisory")
WAITING = text(
    "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
)


class Friends:
    """Wren's club, in which Vole, who also plays on a phone, has sent her a deal. Lark is invited.

    Vole has raced her once, has joined her next race, and has a rated game under way.
    """

    def __init__(self, site, new_visitor, chance):
        self.store = store = StoreDriver(site.database)
        store.now = site.clock() - timedelta(hours=1)
        store.write(known_deals.remember, ACCORDION, store.now.date(), 1)
        self.players = {name: store.join(name) for name in ("wren", "vole", "phone", "lark")}
        wren, vole, phone, _ = self.players.values()
        for name in self.players:
            setattr(self, name, new_visitor())
            getattr(self, name).cookies.set(COOKIE, store.tokens[name])
        self.club = store.write(clubs.create, wren, "Waders", store.now)
        for member in (vole, phone):
            store.write(clubs.join, member, self.club.invite, store.now)
        sent, reply = (self.play(each, chance.choice([10, 12])) for each in (vole, wren))
        self.challenge, self.reply = sent.id, reply.finish_id
        store.write(links.take_up, wren, self.challenge, store.now)
        self.nearly_over = self.play(phone, 13, but=1)
        self.raced = self.gather(store.now)
        store.write(lobby.start, wren, self.raced, store.now)
        deadlines.catch_up_all(site, lambda: False)
        self.race = self.gather(site.clock() - timedelta(seconds=10), self.club.id)
        purpose = store.write(ledger.purpose_for, vole, DEAL_2.rules, site.clock())
        self.rated = store.write(strict.begin, vole.id, DEAL_2, purpose, site.clock())
        self.links = {
            name: store.write(transfers.issue, each, site.clock()) for name, each in self.players.items()
        }

    def gather(self, when, club_id=None):
        race = self.store.write(lobby.create, self.players["wren"], ACCORDION, when, club_id)
        return self.store.write(lobby.join, self.players["vole"], race.id, when).id

    def play(self, player, score, but=0):
        moves = moves_scoring(DEAL_1, score)
        saved = self.store.step(player, self.store.begin(player), lambda game: game.play(moves[0]))
        self.store.now += timedelta(minutes=1)
        return self.store.step(player, saved, lambda _: Game(DEAL_1, moves[: len(moves) - but]))

    def use_link(self, browser, owner):
        return browser.post("/transfer", data={"link": self.links[owner], "agreed": "yes"})

    def in_club(self, browser, action, **form):
        return browser.post(f"/clubs/{self.club.id}/{action}", data=form)

    def pass_quiz(self, browser):
        quiz = next(each for each in LESSONS.values() if isinstance(each, Quiz))
        deck = quiz.deals[-1].deck
        pick = next(card for card in deck if quiz.answer_of(card) in quiz.good_answers(deck))
        return browser.post(f"/learn/{quiz.name}/{len(quiz.deals)}", data={"pick": pick})


# Those that change who is who, and the rest.
UPHEAVALS = {
    "vole deletes": lambda f: f.vole.post("/me/delete"),
    "wren deletes": lambda f: f.wren.post("/me/delete"),
    "vole merges": lambda f: f.use_link(f.vole, "phone"),
    "phone merges": lambda f: f.use_link(f.phone, "vole"),
    "vole merges with lark": lambda f: f.use_link(f.vole, "lark"),
}
WRITES = UPHEAVALS | {
    "wren removes vole": lambda f: f.in_club(f.wren, "remove", member=f.players["vole"].id),
    "wren renews": lambda f: f.in_club(f.wren, "invitation"),
    "wren leaves": lambda f: f.in_club(f.wren, "leave"),
    "vole leaves": lambda f: f.in_club(f.vole, "leave"),
    "vole founds": lambda f: f.vole.post("/clubs", data={"name": "Divers"}),
    "lark joins": lambda f: f.lark.post("/api/v1/clubs/join", json={"invite": f.club.invite}),
    "lark takes up": lambda f: f.lark.post(f"/challenge/{f.challenge}"),
    "lark takes up by moving": lambda f: f.lark.press(
        f.lark.get(f"/challenge/{f.challenge}"), move=moves_scoring(DEAL_1, 12)[0]
    ),
    "phone shares": lambda f: f.phone.post(f"/challenge/{f.nearly_over.id}"),
    "wren looks at friends": lambda f: f.wren.get("/friends"),
    "wren answers": lambda f: f.wren.post(f"/challenge/{f.challenge}/against/{f.reply}/answer"),
    "phone finishes": lambda f: f.phone.step(vars(f.nearly_over), move=moves_scoring(DEAL_1, 13)[-1]),
    "phone sets an option": lambda f: f.phone.post("/options", json={"one-tap": True}),
    "vole begins": lambda f: f.vole.post("/api/v1/games", json={"rules": "accordion", "deal": "1"}),
    "vole renames": lambda f: f.vole.put("/api/v1/me", json={"name": "Water vole"}),
    "vole signs others out": lambda f: f.vole.post("/me/recovery", data={"do": "sign-out"}),
    "wren chooses a view": lambda f: f.in_club(f.wren, "view", aid="none"),
    "wren starts the race": lambda f: f.wren.post(f"/race/{f.race}/start"),
    "phone joins the club's race": lambda f: f.phone.post(
        "/race", data={"rules": "accordion", "club": f.club.id}
    ),
    "vole leaves the race": lambda f: f.vole.post(f"/race/{f.race}/leave"),
    "wren removes vole from the race": lambda f: f.wren.post(
        f"/race/{f.race}/remove", data={"racer": f.players["vole"].id}
    ),
    "vole is seen in the lobby": lambda f: f.vole.get(f"/race/{f.race}"),
    "wren asks for a rematch": lambda f: f.wren.post(f"/race/{f.raced}/rematch"),
    "vole gives up": lambda f: f.vole.step(vars(f.rated), "resign"),
    "phone plays rated": lambda f: f.phone.post("/api/v1/games", json={"rules": "accordion", "rated": True}),
    "vole marks a sweeper": lambda f: f.vole.put(
        f"/api/v1/games/{f.rated.id}/sweeper", json={"sweeper": "7"}
    ),
    "vole passes a lesson": lambda f: f.pass_quiz(f.vole),
}


def is_anyone_waiting(records):
    return records.core.scalar(WAITING)


def overlap(site, friends, first, second, place):
    """Gives each one's answer, and whether the first had as many statements as `place`."""
    statements, has_stopped, may_go_on = count(1), Event(), Event()

    def stop(_connection, _cursor, statement, *_):
        if WRITES_OR_LOCKS.search(statement) and not has_stopped.is_set() and next(statements) == place:
            has_stopped.set()
            may_go_on.wait()

    event.listen(site.database.engine, "before_cursor_execute", stop)
    with ThreadPoolExecutor(2) as threads:
        one = threads.submit(WRITES[first], friends)
        one.add_done_callback(lambda _: has_stopped.set())
        has_stopped.wait()
        has_overlapped = not one.done()
        other = threads.submit(WRITES[second], friends)
        # Until the second has answered, or waits for the first, as on SQLite it always does.
        while wait([other], 0.02).not_done and not (
            site.database.file or friends.store.read(is_anyone_waiting)
        ):
            pass
        may_go_on.set()
    event.remove(site.database.engine, "before_cursor_execute", stop)
    chores.finish_all(site.database)
    return {first: one.result(), second: other.result()}, has_overlapped


def stored_rows(site):
    with site.database.reading() as records:
        return {name: records.core.execute(table.select()).all() for name, table in SCHEMA.tables.items()}


def check_answers(friends, answers, rows):
    """Nothing fails, and what is said to be done is stored."""
    for answer in answers.values():
        assert answer.status_code < 500 or "being brought together" in answer.text
    done = {name for name, answer in answers.items() if not answer.is_error}
    owner_of = {row.id: row.player_id for row in (*rows["games"], *rows["finishes"])}
    taken = [row for row in rows["takers"] if row.link_id == friends.challenge]
    if friends.challenge in owner_of and "vole merges with lark" not in done:
        lark = friends.players["lark"].id
        assert "lark takes up" not in done or lark in [row.taker_id for row in taken]
    if "wren answers" in done and {friends.challenge, friends.reply} <= owner_of.keys():
        assert any(row.takers_answer for row in taken)
    if "wren removes vole" in done:
        assert friends.club.invite not in [row.invite for row in rows["clubs"]]
    if "wren starts the race" in done:
        assert all(row.game_id or row.is_removed for row in rows["racers"] if row.race_id == friends.race)
    if "wren asks for a rematch" in done and not {"vole deletes", "wren deletes"} & done:
        [rematch] = (row.id for row in rows["races"] if row.previous_id == friends.raced)
        before, after = (
            {r.player_id for r in rows["racers"] if r.race_id == id} for id in (friends.raced, rematch)
        )
        assert before == after
    if "vole deletes" not in done:
        assert "vole gives up" not in done or friends.rated.id in [row.game_id for row in rows["rated_games"]]
        assert "vole marks a sweeper" not in done or "7" in [row.strategy for row in rows["games"]]
        assert "vole passes a lesson" not in done or rows["passed_lessons"]
    for deletion in {"vole deletes", "wren deletes"} & answers.keys():
        assert len(answers) == 1 or answers[deletion].status_code != 404


def check_totals(rows):
    """Every finish here is of today's deal, in time and at a person's pace."""
    theirs = defaultdict(list)
    for finish in sorted(rows["finishes"], key=lambda finish: (finish.finished_at, -finish.score)):
        theirs[finish.player_id].append(finish)
    firsts = {player: finishes[0].score for player, finishes in theirs.items()}
    assert {row.player_id: row.total for row in rows["weeks"] if row.most_aid} == {
        p: 120 + score for p, score in firsts.items()
    }
    field = [(row.player_id, row.score) for row in rows["daily_finishes"] if row.is_public]
    assert sorted(field) == sorted(firsts.items())

    boards = [*product(["today", "week", "all"], ["", "1"]), ("daily", "")]
    bests = {
        (player, *board, most_aid): min(allowed)
        for (player, finishes), board, most_aid in product(theirs.items(), boards, range(3))
        if (allowed := [(finish.score, finish.aid) for finish in finishes if finish.aid <= most_aid])
    }
    assert {(r.player_id, r.period, r.deal, r.most_aid): (r.score, r.aid) for r in rows["standings"]} == bests

    owner_of = {row.id: row.player_id for row in (*rows["games"], *rows["finishes"])}
    assert all(owner_of[row.game_id] == row.player_id for row in rows["finishes"])
    assert all(owner_of[row.game_id] == row.sender_id for row in rows["takers"])
    taken = {row.game_id for row in rows["takers"] if row.taker_id != row.sender_id}
    assert not any(row.game_id in taken for row in rows["takers"] if row.taker_id == row.sender_id)
    assert all(owner_of[row.game_id] == row.player_id for row in rows["rated_games"])
    assert all(owner_of[row.game_id] == row.player_id for row in rows["racers"] if row.game_id)
    assert {row.id for row in rows["races"]} == {row.race_id for row in rows["racers"]}
    assert {row.id for row in rows["clubs"]} == {row.club_id for row in rows["members"]}
    assert not any(row.left_at or row.merging_with for row in rows["players"])


@pytest.fixture
def run_pair(site, new_visitor, monkeypatch):
    monkeypatch.setattr(scoring, "_crowd", lambda deal: ((50, 52), 51))

    def run_pair(chance, first, second, place):
        print(f"{first}, stopped at {place}; {second}")  # Shown if the test fails.
        friends = Friends(site, new_visitor, chance)
        answers, has_overlapped = overlap(site, friends, first, second, place)
        rows = stored_rows(site)
        check_answers(friends, answers, rows)
        check_totals(rows)
        return has_overlapped

    return run_pair


@pytest.mark.parametrize("seed", range(3))
def test_random_pairs_of_writes_are_both_right(run_pair, site, seed):
    chance = random.Random(seed)
    for _ in range(2 if site.database.file else 10):  # SQLite's writers never overlap.
        pair = [chance.choice(list(UPHEAVALS)), chance.choice(list(WRITES))]
        chance.shuffle(pair)
        run_pair(chance, *pair, place=chance.choice([2, 2, 3, 3, 4, 5, chance.randint(6, 20)]))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("vole deletes", "wren removes vole"),
        ("lark takes up", "vole merges"),
        ("vole merges", "lark takes up"),
        ("wren starts the race", "vole merges"),
        ("vole deletes", "wren starts the race"),
        ("vole gives up", "phone merges"),
        ("wren asks for a rematch", "vole merges"),
        ("vole deletes", "wren asks for a rematch"),
    ],
)
def test_a_pair_is_right_wherever_the_first_stands(run_pair, site, first, second):
    for place in [2] if site.database.file else [1, 2, 3, 4, 8, 16]:
        if not run_pair(random.Random(0), first, second, place):
            break
