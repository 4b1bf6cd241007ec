"""Queries use SQLModel. Only the modules listed here may reach SQLAlchemy Core, as `records.core`."""

import ast
from pathlib import Path

import app

APP = Path(app.__file__).parent

# Pragmas, locks and copies of whole tables, which have no model.
PLUMBING = "connection copies exclusive_use postgres_locks restoring schema traces"
USERS_OF_CORE = {
    *(f"platform/database/{name}.py" for name in PLUMBING.split()),
    # The path of a move: benchmarks.orm.
    "play/players/presses.py",
    "play/players/store.py",
    "play/store.py",
    # What a list of shared deals reads for each of them: benchmarks.pages.
    "features/challenges/links.py",
    "play/finishes.py",
    # What every racer's page asks for several times a second: benchmarks.races.
    "features/races/store.py",
}


def uses_core(file):
    nodes = ast.walk(ast.parse(file.read_text(encoding="utf-8")))
    return any(isinstance(node, ast.Attribute) and node.attr == "core" for node in nodes)


def test_core_is_used_only_where_it_is_needed():
    found = {file.relative_to(APP).as_posix() for file in APP.rglob("*.py") if uses_core(file)}
    assert found == USERS_OF_CORE
