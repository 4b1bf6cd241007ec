import tomllib

from tests.servers import CHECKOUT


def test_the_version_has_a_heading_in_the_changelog(idle_year):
    version = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["version"]
    assert idle_year("", "--version") == (0, f"idle-year {version}\n")
    assert f"## {version}" in (CHECKOUT / "CHANGELOG.md").read_text().splitlines()
