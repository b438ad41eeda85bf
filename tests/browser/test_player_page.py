from playwright.sync_api import expect

from tests.browser.live import SOON, expect_failure, open_link
from tests.browser.phone import assert_fits, press
from tests.night import Evening, sign_up


def test_a_touched_preference_is_kept_and_stops_no_update(served_club, page):
    club, evening = served_club, Evening(served_club)
    sign_up(club, "Kai, Lynx, Eve, Finn")
    evening.open_pits(8)
    open_link(page, club, club.league.players.get(name="Kai"))
    first, saved = page.get_by_label("Choice 1"), page.get_by_text("Saved.", exact=True)
    first.select_option("1")
    evening.pick(2)
    expect(page.locator(".stand-team")).to_have_text(["Comet"], timeout=SOON)
    expect(first).to_have_value("1")

    page.context.set_offline(True)
    press(page, "Save the preferences")
    expect_failure(page, "No connection, so that was not saved.")
    expect(saved).to_be_hidden()
    page.context.set_offline(False)
    press(page, "Save the preferences")
    expect(saved).to_be_in_viewport()
    assert evening.pits.preferences(club.named("Lynx")) == [1]

    page.get_by_label("Choice 2").select_option("5")
    expect(saved).to_be_hidden()
    evening.pick(1)
    expect(page.get_by_text("It is your turn.")).to_be_visible(timeout=SOON)
    expect(page.locator("#unsaved")).to_contain_text("Choice 2: 5")
    assert_fits(page)
    press(page, "Take stand 5")
    expect(page.locator(".stand-team")).to_have_text(["Heron", "Comet", "Lynx"])
