"""Pasting a club's table on a phone, and mending its reading with a tap."""

from playwright.sync_api import expect

from tests.browser.phone import assert_fits, press

TABLE = """Championnat 2025
PO\tPILOTE\tPAYS\tÉCURIE\tDune\tMoulin\tRetenue
1.\tAimé ROULOT\tFR\tBelette\t1\t2A\t3
2.\tBert KLAXON\tAL\tCastor\t2\t1\t
3.\tCiro FRENI\tIT\tBelette\tz\t3\t3
"""


def test_a_pasted_table_is_asked_about_mended_and_imported(served_club, page):
    page.goto(f"{served_club.address}/admin/leagues/{served_club.league.slug}/import/")
    page.get_by_label("Or paste a table").fill(TABLE)
    press(page, "Continue")
    page.get_by_label("The rounds count as").select_option("places")
    expect(page.get_by_text("what does the column “Retenue” hold?")).to_be_visible()
    page.get_by_label("Retenue", exact=True).select_option("penalty")
    expect(page.get_by_label("Retenue", exact=True)).to_be_focused()
    page.get_by_label("The car retired").check()
    press(page, "Continue")
    expect(page.locator("#preview")).to_contain_text("New rulings (2)")
    assert_fits(page)

    page.context.set_offline(True)
    page.get_by_label("ÉCURIE", exact=True).select_option("ignored")
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.context.set_offline(False)
    page.get_by_label("Season", exact=True).fill("2025")
    page.get_by_label("Season", exact=True).press("Enter")
    expect(page.locator("#preview")).not_to_contain_text("New teams")
    press(page, "Import")
    press(page, "View the standings")
    expect(page.locator("#drivers .why")).to_have_text(["16", "13", "1"])


def test_a_menu_changed_while_the_last_is_being_read_is_read_too(served_club, page):
    page.goto(f"{served_club.address}/admin/leagues/{served_club.league.slug}/import/")
    page.get_by_label("Or paste a table").fill(TABLE)
    press(page, "Continue")
    expect(page.get_by_label("The rounds count as")).to_be_visible()
    held = []

    def hold(route):
        held.append(route)

    page.route(page.url, hold, times=1)
    with page.expect_request(page.url):
        page.get_by_label("The rounds count as").select_option("places")
    page.get_by_label("Retenue", exact=True).select_option("penalty")
    held[0].continue_()
    expect(page.get_by_label("The car retired")).to_be_visible()
    expect(page.get_by_label("Retenue", exact=True)).to_have_value("penalty")
