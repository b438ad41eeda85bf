"""The panel's task pages and the result sheet keep what was typed, and save it once."""

from playwright.sync_api import expect

from tests.browser.live import (
    answer_with_a_server_error,
    expect_failure,
    lose_the_answer,
    on_next_post,
    open_panel,
)
from tests.browser.phone import expect_order, place, press


def test_a_task_that_cannot_be_sent_keeps_its_text_and_is_done_once(served_club, page):
    club = served_club
    open_panel(page, club, "add_rounds", club.season)
    box = page.get_by_role("textbox", name="Rounds")
    box.fill("Docks")
    page.context.set_offline(True)
    press(page, "Add the rounds")
    expect_failure(page, "No connection, so that was not saved.")
    page.context.set_offline(False)
    page.reload()
    expect(box).to_have_value("Docks")

    on_next_post(page, lose_the_answer)
    press(page, "Add the rounds")
    expect_failure(page, "No connection")
    press(page, "Add the rounds")
    expect(page.get_by_text("This did arrive the first time")).to_be_visible()
    assert club.season.rounds.count() == 6
    open_panel(page, club, "add_rounds", club.season)
    expect(box).to_have_value("")

    box.fill("Never mind")
    press(page, "Back")
    open_panel(page, club, "add_rounds", club.season)
    expect(box).to_have_value("")


def test_the_result_sheet_goes_on_after_a_failure_and_enter_publishes_nothing(served_club, page):
    club = served_club
    open_panel(page, club, "result", club.season, club.round(1))
    place(page, "Dev", "Ana")
    page.get_by_text("Provisional, or with a note").click()
    note = page.get_by_label("Note", exact=True)
    note.fill("Run in the garden")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    on_next_post(page, answer_with_a_server_error)
    press(page, "Preview and publish")
    expect_failure(page, "The server had a problem")
    with page.expect_response("**/draft/**"):
        place(page, "Bo")

    press(page, "Preview and publish")
    expect(page.locator("#preview")).to_be_in_viewport()
    expect_order(page, "1 Dev", "2 Ana", "3 Bo")
    page.locator("#placed summary").first.click()
    laps = page.get_by_label("Laps completed").first
    laps.fill("3")
    laps.press("Enter")
    expect(page.get_by_role("button", name="Publish", exact=True)).to_be_disabled()
    press(page, "Preview and publish")
    press(page, "Publish")
    expect(page.get_by_text("The result is published.")).to_be_visible()
    version = club.round(1).heats.get().versions.get(state="published")
    assert (version.note, version.rows.get(position=1).laps) == ("Run in the garden", 3)
