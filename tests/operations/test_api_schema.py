"""Schemathesis makes up requests from the OpenAPI description, and checks each answer against it."""

import subprocess
import sys

import pytest

from app.play.players.cookies import COOKIE
from tests.servers import running_server

pytestmark = pytest.mark.thorough

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Most requests name a real game or rule set, so that they get past the first 404.
CONFIGURATION = """
[dictionaries]
games = {{ values = {games} }}
rules = {{ values = ["accordion", "five-piles", "accordion-traditional"] }}

[parameters]
"path.id" = {{ dictionary = "games", probability = 0.8 }}
"path.rules" = {{ dictionary = "rules", probability = 0.8 }}
"""


def test_no_request_gets_an_answer_that_the_description_does_not_allow(database_url, visitor, tmp_path):
    with running_server(database_url, IDLE_YEAR_RATE_LIMIT="0", IDLE_YEAR_SEARCH_SECONDS="0.2") as server:
        games = [visitor.move(server, visitor.begin(server, rules)) for rules in ("accordion", "five-piles")]
        (tmp_path / "schemathesis.toml").write_text(CONFIGURATION.format(games=[g["id"] for g in games]))
        visitor.get(f"{server.url}/api/v1/daily/accordion")  # Waits for the solver to load.
        options = {
            "checks": CHECKS,
            "header": f"Cookie: {COOKIE}={visitor.cookies[COOKIE]}",
            "phases": "examples,coverage,fuzzing",
            "max-examples": 10,
            "seed": 1,
        }
        command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/api/v1/openapi.json"]
        command += [f"--{name}={value}" for name, value in options.items()]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stdout + result.stderr
        assert "Traceback" not in server.output
