"""A long option may be cut short, for every command."""

import pytest


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--work 0", "'--workers': 0 is not in the range"),
        ("serve --p=99999", "'--port': 99999 is not in the range"),
        ("players list --l 0", "'--limit': 0 is not in the range"),
        ("backup --he", "Usage: idle-year backup"),
        ("copy-to --h", "Usage: idle-year copy-to"),
        ("solve accordion --c AS,2S --s 1 --js", '"winnable"'),
        ("serve --h", "No such option"),  # It could be --host or --help.
        ("players hide -- --he", "“--he”"),
    ],
)
def test_an_option_is_known_by_any_start_that_is_its_alone(idle_year, sqlite_url, words, said):
    assert said in idle_year(sqlite_url, *words.split())[1]
