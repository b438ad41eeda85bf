"""An evening that leaves the usual path: a grid set early, a late lap, and a car that leaves."""

from playwright.sync_api import expect

from qualifying.services import grid
from tests.browser.live import SOON, field, open_panel, open_step
from tests.night import Evening


def test_the_grid_is_set_early_a_late_lap_takes_pole_and_that_car_leaves(served_club, page):
    club, evening = served_club, Evening(served_club)
    evening.mark("Dev", "absent")
    evening.lap("Ana", 16, time=9000)
    open_step(page, club, "qualifying")
    field(page, "Rolls").fill("17")
    page.get_by_role("button", name="Set the grid").tap()
    expect(page.get_by_text("Yet to run: Cleo.")).to_be_visible(timeout=SOON)
    page.get_by_role("button", name="Set the grid anyway").tap()
    expect(page.get_by_role("heading", name="Grid", exact=True)).to_be_visible(timeout=SOON)

    evening.mark("Dev", "present")
    page.get_by_role("link", name="Dev is owed a lap.").tap()
    field(page, "Rolls").fill("14")
    page.get_by_role("button", name="Save the lap").tap()
    expect(page.get_by_role("button", name="Save the lap")).to_have_count(0, timeout=SOON)

    evening.do(grid.start_race)
    evening.mark("Dev", "absent")
    open_panel(page, club, "result", club.season, evening.round)
    for name in ("Bo", "Ana", "Cleo"):
        page.locator("#waiting [data-do=finish]", has_text=name).press("Enter")
    page.get_by_role("button", name="Preview and publish").tap()
    page.get_by_role("button", name="Publish", exact=True).tap()
    expect(page.get_by_text("The result is published.")).to_be_visible(timeout=SOON)
    rows = evening.night.results[1].rows.order_by("position")
    assert [(row.driver.name, row.status, row.grid, row.pole) for row in rows] == [
        ("Bo", "finished", 3, False),
        ("Ana", "finished", 2, False),
        ("Cleo", "finished", 4, False),
        ("Dev", "retired", 1, True),
    ]
