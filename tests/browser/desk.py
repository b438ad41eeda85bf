"""What a commissioner's thumb does at the race desk."""

from playwright.sync_api import expect

from tests.browser.phone import assert_fits, press


def start_league(page, players, rounds):
    press(page, "Start a league")
    page.get_by_label("Name of the league").fill("Friday Dice")
    page.get_by_label("First season").fill("Winter")
    press(page, "Continue")
    page.get_by_role("textbox", name="Players").fill(players)
    press(page, "Add the players")
    press(page, "Save the scoring")
    page.get_by_role("textbox", name="Rounds").fill(rounds)
    press(page, "Add the rounds")
    press(page, "Winter")


def at_step(page, name):
    expect(page.locator(".desk-title h2")).to_have_text(name)
    assert_fits(page)


def go_to(page, name):
    page.locator(".desk-steps").get_by_role("link", name=name).click()
    at_step(page, name)


def mark(page, player, attendance):
    button = page.get_by_role("form", name=player, exact=True).get_by_role(
        "button", name=attendance
    )
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "true")


def pick(page, team, stand):
    expect(page.locator(".desk-call")).to_contain_text(f"{team} to choose")
    press(page, f"Take stand {stand}")


def type_lap(page, driver, rolls, time="", **more):
    row = page.locator("#row")
    expect(row.locator("h3")).to_have_text(driver)
    for label, value in {"Rolls": rolls, "Time": time, **more}.items():
        row.get_by_label(label.replace("_", " "), exact=True).fill(str(value))
    press(page, "Save the lap")


def expect_places(scope, *lines):
    """Each line is a name, or a name and the reason for its place."""
    expect(scope.locator("li strong, li > span > a")).to_have_text(
        [line.partition(":")[0] for line in lines]
    )
    for index, line in enumerate(lines):
        expect(scope.locator("li").nth(index)).to_contain_text(line.partition(": ")[2])
