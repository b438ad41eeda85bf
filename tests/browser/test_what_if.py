from playwright.sync_api import expect

from tests.browser.desk import start_league
from tests.browser.phone import assert_fits, press


def test_a_visitor_swaps_two_drivers_on_a_phone_and_sees_the_table(page, site):
    start_league(page, "Pat, Comet, Ana, Bo\nSam, Heron, Cleo, Dev", "Docks")
    page.context.clear_cookies()
    page.goto(f"{site.address}/friday-dice/winter/")
    press(page, "What if")
    first, second = (page.get_by_label(place, exact=True) for place in ("P1", "P2"))
    first.select_option(label="Ana")
    second.select_option(label="Cleo")
    first.select_option(label="Cleo")
    press(page, "Show the table")
    rows = page.locator("#outcome section").first.locator("tbody tr")
    expect(rows.locator("th")).to_have_text(["Cleo", "Ana", "Bo", "Dev"])
    expect(rows.locator(".total")).to_have_text(["10", "6", "0", "0"])
    expect(rows.first).to_be_in_viewport()
    assert_fits(page)
