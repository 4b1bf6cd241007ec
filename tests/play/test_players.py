import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlmodel import select

from app.engine.errors import Unreadable
from app.play.players import store as players
from app.play.players.names import generated_name, read_name
from app.play.players.rows import DeviceRow

NAMES = [
    "Wren",
    "Ёжик",
    "山雀",
    "بلبل",
    "דרור",
    "गौरैया",
    "می\u200cخوانم",
    "👩\u200d👩\u200d👧" * 24,
    "x" * 24,
    "<b>'; DROP TABLE--",
]


def test_a_player_is_known_by_a_token_that_is_not_stored(driver):
    player, token = driver.write(players.create, driver.now)
    assert driver.read(players.find, token) == player
    with driver.database.reading() as records:
        [device] = records.core.execute(select(DeviceRow))
    assert token not in device
    for forged in (None, "", device.token_hash, token[:-1], "\0\ud800"):
        assert driver.read(players.find, forged) is None


def test_names_in_any_script_are_kept_as_typed(driver):
    for name in NAMES:
        driver.join(read_name(name))
        assert driver.read(players.find, driver.tokens[name]).name == name


def test_names_are_tidied():
    assert read_name("  Cafe\u0301 \u00a0 Owl\u200f\n") == "Café Owl"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "can be seen"),
        (" \u200b\u2060", "can be seen"),
        ("\u3164", "can be seen"),
        ("\u2800", "can be seen"),
        ("\u0301", "can be seen"),
        ("a\0b", r"U\+0000"),
        ("a\nb", r"U\+000A"),
        ("\x1b[2J", r"U\+001B"),
        ("a\x9bb", r"U\+009B"),
        ("a\u202eb", r"U\+202E"),
        ("a\u2067b", r"U\+2067"),
        ("a\ud800", r"U\+D800"),
        ("x" * 25, "too long"),
        ("a" + "\u0301" * 500, "too long"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_name(text)


@settings(deadline=None)
@given(st.text(st.characters(), max_size=30))
def test_any_text_is_refused_or_becomes_a_safe_name(text):
    try:
        name = read_name(text)
    except Unreadable:
        return
    assert read_name(name) == name
    assert not {unicodedata.category(character) for character in name} & {"Cc", "Cs", "Zl", "Zp"}


def test_a_generated_name_is_one_that_could_be_typed():
    assert all(read_name(name) == name for name in (generated_name() for _ in range(200)))
