"""A club's invitation, whose secret stays out of the addresses that a proxy sees."""

import re

import pytest

from tests.visitor import stored, words_of


@pytest.fixture
def club(friend):
    return friend.post("/api/v1/clubs", json={"name": "Waders"}).json()


def form_in(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def test_the_link_that_is_handed_out_is_pasted_without_scripts_and_asks_first(site, club, friend, visitor):
    link = re.search(r'data-copy="([^"]+)"', friend.get(f"/clubs/{club['id']}/members").text)[1]
    assert link == f"http://idle.test/clubs/join#{club['invite']}"
    assert "Paste the link" in visitor.get(link).text
    asked = visitor.post("/clubs/join", data={"link": link})
    assert "You are invited to Waders" in words_of(asked)
    refused = visitor.post("/clubs/join", data=form_in(asked) | {"player_name": "V" * 25})
    assert (refused.status_code, "V" * 25 in refused.text, stored(site)) == (422, True, [1, 0])
    for form in (form_in(refused), form_in(refused), {"link": link}):
        assert visitor.post("/clubs/join", data=form).headers["location"] == f"/clubs/{club['id']}"
    assert "2 members" in visitor.get("/clubs").text


def test_the_secret_in_a_path_works_and_goes_no_further(site, club, visitor):
    address = f"/clubs/join/{club['invite']}"
    asked = visitor.get(address)
    assert "You are invited to Waders" in words_of(asked) and stored(site) == [1, 0]
    assert asked.headers["referrer-policy"] == "strict-origin"
    assert club["invite"] not in "".join(re.findall(r'(?:href|src|action)="[^"]*"', asked.text))
    visitor.post("/clubs/join", data=form_in(asked))
    assert visitor.open(address).url.path == f"/clubs/{club['id']}"


@pytest.mark.parametrize(
    "written",
    [
        "{}",
        "http://idle.test/clubs/join#{}",
        "http://idle.test/clubs/join/{}/#top",
        " <http://idle.test/clubs/join%23{}>.",
        "http://idle.test/clubs/join?mark=" + "ab" * 16 + "#{}",
    ],
)
def test_the_api_takes_either_link_as_a_chat_leaves_it(club, visitor, written):
    joined = visitor.post("/api/v1/clubs/join", json={"invite": written.format(club["invite"])})
    assert joined.json() == {"id": club["id"], "name": "Waders"}


def test_an_invitation_that_is_cut_short_or_renewed_says_so(site, club, friend, visitor):
    form = form_in(visitor.get(f"/clubs/join/{club['invite']}"))
    assert visitor.post("/api/v1/clubs/join", json={"invite": club["id"]}).status_code == 404
    cut_short = visitor.post("/clubs/join", data={"link": club["invite"][:-1]})
    friend.post(f"/clubs/{club['id']}/invitation")
    for refused in (cut_short, visitor.post("/clubs/join", data=form)):
        assert refused.status_code == 404 and "Ask a member for a new one" in refused.text
    assert stored(site) == [1, 0]
