"""What a proxy would see of an invitation."""

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import eventually, heard


@pytest.mark.parametrize(("mark", "times_sent"), [("#", 0), ("/", 2)])
def test_an_invitations_secret_is_in_no_address_but_its_own(page, new_table, mark, times_sent):
    club = page.request.post("/api/v1/clubs", data={"name": "Waders"}).json()
    guest, requests = new_table(), []
    guest.page.on("request", lambda request: requests.append(request))
    guest.page.goto(f"/clubs/join{mark}{club['invite']}")
    guest.page.reload()
    expect(guest.page).to_have_title("Join Waders · Idle Year")
    guest.button("Join the club").tap()
    guest.page.wait_for_url(f"**/clubs/{club['id']}")

    def times_seen():
        sent = [each.url.partition("#")[0] + each.headers.get("referer", "") for each in requests]
        return sum(club["invite"] in line for line in sent)

    heard(guest.page, times_seen, times_sent)
    guest.page.go_back()
    guest.page.wait_for_url(f"**/clubs/{club['id']}")


def test_an_invitation_names_no_language(table, page):
    race = page.request.post("/api/v1/races", data={"rules": "accordion"}).json()["id"]
    page.goto(f"/race/{race}?lang=de")
    page.locator("[data-share]").first.click()
    eventually(lambda: page.evaluate("navigator.clipboard.readText()"), page.url.removesuffix("?lang=de"))
