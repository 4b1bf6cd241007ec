"""Reads a recorded site from outside. The recorder asks its release, and the tests ask today's code."""

from contextlib import ExitStack

from tests.release.client import API, Client, address_of, assert_holds


def survey(server, *, cookies, games, boards, board_pages, leagues=(), races=(), **_):
    """The site's answers about the devices, games, queries and pages that a recording names."""
    with ExitStack() as clients:
        stranger = clients.enter_context(Client(server))
        devices = {name: clients.enter_context(Client(server, cookie)) for name, cookie in cookies.items()}
        exports = {name: device.export() for name, device in devices.items()}
        owners = {
            finish["id"]: name
            for name, export in exports.items()
            for game in export["games"]
            for finish in game["finishes"]
        }
        return {
            "cookies": cookies,
            # Before the games, since reading one through the API ends its pause.
            "tables": {
                label: devices[kept["device"]].open(address_of(kept["game"], kept["cards"])).table
                for label, kept in games.items()
            },
            "games": {
                label: kept | {"game": devices[kept["device"]].look(kept["game"])}
                for label, kept in games.items()
            },
            "exports": exports,
            "boards": {query: stranger.get(f"{API}/leaderboard/{query}").json() for query in boards},
            "board_pages": {address: stranger.open(address).finishes for address in board_pages},
            "leagues": {query: devices["wren"].get(f"{API}/league/{query}").json() for query in leagues},
            "races": {race: devices["wren"].read(f"/races/{race}") for race in races},
            "players": {name: device.read("/me") for name, device in devices.items()},
            "replays": {
                finish: {"device": name, "table": devices[name].open(f"/replay/{finish}").table}
                for finish, name in owners.items()
            },
            "unnamed_replays": [
                finish
                for finish, name in owners.items()
                if exports[name]["name"] not in stranger.open(f"/replay/{finish}").text
            ],
        }


def assert_opens_whole(now, released):
    for part in released.keys() & {"games", "boards", "board_pages", "replays", "races", "players"}:
        assert_holds(now[part], released[part])
    for query, league in released.get("leagues", {}).items():
        assert_holds(_ties_by_name(now["leagues"][query]), _ties_by_name(league))
    for name, export in released["exports"].items():
        assert_holds(now["exports"][name], {"name": export["name"], "games": export["games"]})
        for key in export.keys() - {"name", "games"}:
            _assert_same_facts(now["exports"][name][key], export[key])


def _ties_by_name(league):
    return league | {"entries": sorted(league["entries"], key=lambda entry: (entry["rank"], entry["name"]))}


def _assert_same_facts(items, released):
    """The manual gives these lists no order and their fields no names. A habit is the coach's judgement."""
    assert len(items) == len(released), (items, released)
    for old in released:
        facts = [value for field, value in old.items() if field != "habit"]
        assert any(all(fact in item.values() for fact in facts) for item in items), (old, items)
