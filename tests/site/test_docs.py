"""The manual says what the code does."""

import json
import re

import pytest

from app.games.rule_sets import RULE_SETS
from app.platform.rates import RATES
from app.platform.web.guard import LARGEST_BODY, LONGEST_ADDRESS
from app.play.players.names import LONGEST_NAME
from app.play.steps import MOST_REVISIONS
from tests.servers import CHECKOUT

pytestmark = pytest.mark.sqlite_only

INTERFACE = (CHECKOUT / "docs" / "interface.md").read_text(encoding="utf-8")


def test_the_limits_and_rule_sets():
    facts = [f"| {LARGEST_BODY // 1024} KB", f"| {LONGEST_NAME} characters", f"| {MOST_REVISIONS:,} |"]
    facts += [f"| {rate.capitalize()} | {count:,} per {period}" for rate, (count, period) in RATES.items()]
    facts += [f"| {LONGEST_ADDRESS // 1024} KB"]
    facts += [f"`{name}`" for name in RULE_SETS]
    assert [fact for fact in facts if fact not in INTERFACE] == []


def test_the_apis_routes(visitor):
    paths = visitor.get("/api/v1/openapi.json").json()["paths"]
    served = {(verb.upper(), path.removeprefix("/api/v1")) for path in paths for verb in paths[path]}
    assert set(re.findall(r"^\| `(GET|POST|PUT|DELETE) ([^`?]+)", INTERFACE, re.MULTILINE)) == served


def test_the_example_game(visitor):
    example = json.loads(re.search(r"```json(.*?)```", INTERFACE, re.DOTALL)[1])
    state = visitor.play(visitor.start(example["rules"], deal=example["deal"]), *example["moves"])
    assert state == example | {"id": state["id"]}


def test_every_link_and_anchor_in_the_manual_leads_somewhere():
    pages = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *(CHECKOUT / "docs").glob("*.md")]
    links = [
        (page, path, anchor)
        for page in pages
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", _prose(page))
    ]
    assert links
    assert [link for link in links if not _leads_somewhere(*link)] == []


def _prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def _leads_somewhere(page, path, anchor):
    target = page.parent / path if path else page
    if not (anchor and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.+)", _prose(target), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
