"""A Reason finds its sentence by name, so only these tests can notice a slip before a player does."""

import ast
import re
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from jinja2.runtime import Macro

import app
from app.engine.coaching.course import course_of
from app.engine.position import move_ends
from app.engine.reason import Reason
from app.games.rule_sets import classic_rule_sets
from app.platform.web.words import drawn, spoken, written
from app.play.aid import Aid
from app.resources import TEMPLATES
from tests.games import careless_game

APP = Path(app.__file__).parent
RULES = classic_rule_sets()


class Given(NamedTuple):
    """A place in the source that makes a Reason."""

    file: Path
    line: int
    code: str
    arguments: frozenset[str]


def sentences(family):
    words = vars(written().face(family))
    return {name: macro for name, macro in words.items() if isinstance(macro, Macro)}


@cache
def all_sentences():
    return {name for rules in RULES for name in sentences(rules.family)}


def strings_in(tree):
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {value for value in constants if isinstance(value, str)}


def codes_in(node):
    """The codes that an expression spells out."""
    match node:
        case ast.Constant(value=code):
            return {code}
        case ast.IfExp(body=one, orelse=other):
            return codes_in(one) | codes_in(other)
    return set()


def names_in(keyword, tree):
    """A keyword's name, or for `**about` the keys of the dict that the file assigns to `about`."""
    if keyword.arg:
        return [keyword.arg]
    assignments = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
    [about] = [node.value for node in assignments if ast.unparse(node.targets[0]) == keyword.value.id]
    return [key.value for key in about.keys]


def reasons_in(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    calls = [call for call in calls if ast.unparse(call.func) == "Reason"]
    spelt = {code for call in calls for code in codes_in(call.args[0])}
    for call in calls:
        # A code in a variable is one of the file's other strings. If misspelt, it leaves its sentence unused.
        codes = codes_in(call.args[0]) or (strings_in(tree) - spelt) & all_sentences()
        assert codes, f"{file}:{call.lineno} names no sentence"
        arguments = frozenset(name for keyword in call.keywords for name in names_in(keyword, tree))
        yield from (Given(file, call.lineno, code, arguments) for code in codes)


@cache
def all_given():
    return [given for file in sorted(APP.rglob("*.py")) for given in reasons_in(file)]


def given_under(rules):
    """What the game's own code gives, and what shared code gives that is not only in another game's words."""
    folder = APP / "games" / rules.name.replace("-", "_")
    assert folder.is_dir()
    of_others = all_sentences() - set(sentences(rules.family))
    for given in all_given():
        is_a_games = given.file.parent.is_relative_to(APP / "games") and given.file.parent != APP / "games"
        if given.file.is_relative_to(folder) or not (is_a_games or given.code in of_others):
            yield given


def examples(rules):
    """A value for each name that an argument has. Any other is a number."""
    game = careless_game(rules.name, 1)
    move = next(move for move in game.position_after(0).moves if move_ends(move)[1])
    card, target = move_ends(move)
    finish = SimpleNamespace(game=game, rules=rules, score=9, aid=Aid.NONE, is_too_fast=False)
    lesson = course_of(rules).ideas[0].name
    values = {
        "card covered partner subject": card,
        "cards block partners missing": ("7H", "6S", "7D", "6C"),
        "text path title earlier time following above after": "a word",
        "rank gone rival": "T",
        "why cause": Reason("nothing_to_undo"),
        "cut_off rest": "CD",
    }
    return {name: value for names, value in values.items() for name in names.split()} | {
        "chances": SimpleNamespace(verdict="lost", last_winnable=1),
        "family": rules.family,
        "finish": finish,
        "game": game,
        "move": move,
        "line": (move, move),
        "must_deal": False,
        "name": lesson,
        "names": ["accordion"],
        "position": game.position_after(0),
        "reaches": (1, 3),
        "rule": lesson,
        "rules": rules,
        "strategy": "7",
        "target": target,
        "task": lesson,
    }


OWN_EXAMPLES = {
    "both": {"first": Reason("game_over"), "second": Reason("nothing_to_undo")},
    "deck_unfinished": {"first": "7H"},
    "several_deals": {"second": "7H"},
}


@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.name)
def test_every_reason_has_a_sentence_that_takes_its_arguments(rules):
    own = sentences(rules.family)
    wrong = [
        given
        for given in given_under(rules)
        if given.code not in own or given.arguments != set(own[given.code].arguments)
    ]
    assert wrong == []


@pytest.mark.parametrize("voice", [drawn, written, spoken])
@pytest.mark.parametrize("rules", RULES, ids=lambda rules: rules.name)
def test_every_reason_can_be_said(rules, voice):
    usual = examples(rules)
    for given in given_under(rules):
        values = usual | OWN_EXAMPLES.get(given.code, {})
        reason = Reason(given.code, **{name: values.get(name, 2) for name in given.arguments})
        sentence = voice().say(reason, rules.family)
        assert sentence and not re.search(r"\bNone\b|Reason\(", sentence), given


def test_every_sentence_is_used():
    source = " ".join(file.read_text(encoding="utf-8") for file in TEMPLATES.rglob("*.html"))
    called = set(re.findall(r"(?<!macro )\b(\w+)\(", source))
    assert all_sentences() - called - {given.code for given in all_given()} == set()
