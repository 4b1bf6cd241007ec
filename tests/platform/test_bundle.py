"""What static/built/ holds is what its sources say."""

import re
import shutil

import pytest

from bundling.bundle import STALE, STATIC, is_fresh


def test_the_joined_files_are_up_to_date():
    assert is_fresh(), STALE


@pytest.mark.parametrize(
    "name", ["table/hand.js", "site/new.js", "play/cards.css", "built/site.js", "built/table.css"]
)
def test_a_change_to_a_source_or_to_the_result_is_noticed(tmp_path, name):
    static = shutil.copytree(STATIC, tmp_path / "static")
    assert is_fresh(static), STALE

    with (static / name).open("a") as file:
        file.write("/* changed */")

    assert not is_fresh(static)


def test_every_script_that_a_template_names_exists():
    templates = "".join(path.read_text() for path in STATIC.with_name("templates").rglob("*.html"))
    named = set(re.findall(r'"([\w/-]+\.js)"', templates))

    assert {"table/main.js", "accordion/table.js"} <= named
    assert [name for name in named if not (STATIC / name).exists()] == []
