"""Nothing typed at the race desk is lost: not to a button, a live update or the network."""

import pytest
from playwright.sync_api import expect

from league.models import Circuit
from league.services import people, rounds
from qualifying.models import Lap
from qualifying.services import conditions
from qualifying.services.marshal import take_taps
from races.queries import race_cars
from tests.browser.desk import at_step, go_to
from tests.browser.live import (
    SOON,
    answer_with_a_server_error,
    expect_failure,
    field,
    lose_the_answer,
    on_next_post,
    open_step,
    settle,
)
from tests.browser.phone import assert_fits, press


@pytest.fixture
def club(served_club):
    docks = people.add(
        model=Circuit,
        league=served_club.league,
        name="Docks",
        weather_table="rain=1-3 sun=4-20",
        actor=served_club.actor,
    )
    rounds.update_round(round_=served_club.round(1), circuit=docks, actor=served_club.actor)
    return served_club


def type_figures(page, rolls="17", time="1.42.35"):
    field(page, "Rolls").fill(rolls)
    field(page, "Time").fill(time)


def expect_figures(page, driver="Ana", rolls="17", time="1.42.35"):
    expect(page.locator("#row h3")).to_have_text(driver)
    expect(field(page, "Rolls")).to_have_value(rolls)
    expect(field(page, "Time")).to_have_value(time)


def laps():
    return list(Lap.objects.values_list("runner__driver__name", "rolls", "time"))


def test_rolling_for_the_weather_keeps_the_temperature_tyres_and_engines(club, evening, page):
    open_step(page, club, "conditions")
    soft = page.get_by_role("group", name="Tyres of Cleo").get_by_label("Soft")
    field(page, "Temperature, in °C").fill("31")
    field(page, "Engine of Bo").fill("5")
    soft.check()
    field(page, "The d20").fill("2")
    field(page, "The d20").press("Enter")
    expect(page.get_by_text("The d20 showed 2: Rain.")).to_be_visible()
    expect(soft).to_be_checked()
    press(page, "Continue")
    at_step(page, "Attendance")
    night = evening.night
    assert (night.session.weather, night.session.temperature) == ("rain", 31)
    cars = [(runner.tyres, runner.engine) for runner in night.starters]
    assert cars == [("hard", 3), ("hard", 5), ("soft", 3), ("hard", 3)]


def test_setting_the_grid_saves_a_typed_lap_first_or_stops_with_its_error(club, evening, page):
    for driver in ("Bo", "Cleo", "Dev"):
        evening.lap(driver, 18)
    open_step(page, club, "qualifying")
    type_figures(page, time="soon")
    press(page, "Set the grid")
    expect(page.locator("[data-answer]")).to_contain_text("“soon” is not a lap time")
    expect(page.locator("[data-answer]")).to_be_in_viewport()
    expect_figures(page, time="soon")
    assert_fits(page)
    assert evening.night.session.grid_set_at is None
    field(page, "Time").fill("1.42.35")
    press(page, "Set the grid")
    at_step(page, "Grid")
    assert (laps()[-1], evening.grid) == (("Ana", 17, 10235), "Ana Bo Cleo Dev")


def test_a_choice_that_was_never_sent_stops_the_step_until_it_is_discarded(club, evening, page):
    for driver in ("Ana", "Bo", "Cleo", "Dev"):
        evening.lap(driver, 18)
    open_step(page, club, "qualifying")
    page.get_by_text("Decide the grid another way").click()
    page.locator("[name=method][value=d20]").check()
    press(page, "Set the grid")
    expect(page.get_by_text("has not been sent")).to_be_visible()
    press(page, "Discard what was typed")
    expect(page.locator("[name=method][value=timed_lap]")).to_be_checked()
    press(page, "Set the grid")
    at_step(page, "Grid")
    assert evening.night.rules.grid == "timed_lap"


def test_enter_in_the_hours_schedules_the_choice(club, evening, page):
    open_step(page, club, "pits")
    field(page, "Stands").fill("3")
    page.get_by_text("Or over the days before").click()
    field(page, "Hours for each team").fill("12")
    field(page, "Hours for each team").press("Enter")
    expect(page.locator(".desk-call")).to_contain_text("Comet to choose, by")
    assert evening.pits.draft.window.total_seconds() == 12 * 60 * 60


def test_a_lap_that_cannot_be_sent_keeps_its_figures_and_is_saved_once(club, page):
    open_step(page, club, "qualifying")
    type_figures(page)
    page.context.set_offline(True)
    press(page, "Save the lap")
    expect_failure(page, "No connection, so that was not saved.")
    page.context.set_offline(False)

    on_next_post(page, answer_with_a_server_error)
    press(page, "Save the lap")
    expect_failure(page, "The server had a problem, so that was not saved.")

    cookies = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    press(page, "Save the lap")
    expect_failure(page, "You are signed out, so that was not saved.")
    assert laps() == []
    # Signing in gives a new token against forgery too.
    renewed = [c | {"value": "n" * 32} if c["name"] == "csrftoken" else c for c in cookies]
    page.context.add_cookies(renewed)

    on_next_post(page, lose_the_answer)
    press(page, "Save the lap")
    expect_failure(page, "No connection")
    expect_figures(page)
    press(page, "Save the lap")
    expect_figures(page, "Bo", "", "")
    expect(page.locator(".form-failure")).to_have_count(0)
    assert laps() == [("Ana", 17, 10235)]


def test_updates_go_on_round_a_half_typed_lap_which_stays_with_its_driver(club, evening, page):
    open_step(page, club, "qualifying")
    type_figures(page, time="1.4")
    evening.lap("Cleo", 15)
    expect(page.get_by_text("To beat: 15")).to_be_visible(timeout=SOON)
    page.keyboard.type("2.")
    evening.do(take_taps, driver=club.named("Ana"), key="k", taps=[["roll", None]])
    expect(page.get_by_text("Ana is on a lap")).to_be_visible(timeout=SOON)
    page.keyboard.type("35")
    expect_figures(page)
    press(page, "Save the lap")
    expect(page.locator("[data-answer]")).to_contain_text("Ana already has a lap")
    press(page, "Discard what was typed")
    expect_figures(page, "Bo", "", "")


def test_an_update_fills_untouched_fields_and_a_clash_is_still_noticed(club, evening, page):
    evening.mark("Ana", "absent")
    open_step(page, club, "conditions")
    field(page, "Temperature, in °C").fill("31")
    field(page, "Engine of Dev").fill("5")
    evening.mark("Ana", "present")
    evening.do(conditions.set_conditions, temperature=12, engine_figure=6)
    expect(field(page, "Or the engine figure")).to_have_value("6", timeout=SOON)
    expect(field(page, "Engine of Ana")).to_have_value("3")
    expect(field(page, "Engine of Dev")).to_be_focused()
    press(page, "Continue")
    expect(page.locator("[data-answer]")).to_contain_text("Someone has just made this 12")
    press(page, "Continue")
    at_step(page, "Attendance")
    night = evening.night
    assert (night.session.temperature, night.engine_figure, night.starters[3].engine) == (31, 6, 5)


def test_a_refusal_and_the_reason_typed_under_it_outlast_updates(club, evening, page):
    evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    open_step(page, club, "cars")
    page.get_by_text("Cleo: 6").click()
    page.get_by_label("Cleo, Engine").fill("5")
    press(page, "Save")
    field(page, "Let them race anyway, because").fill("A prize car")
    evening.do(conditions.set_conditions, temperature=12)
    stamp = page.locator("[data-live]").get_attribute("data-live")
    expect(page.locator("[data-live]")).not_to_have_attribute("data-live", stamp, timeout=SOON)
    expect(page.locator("[data-answer]")).to_contain_text("the car has 22 points")
    press(page, "Rain")
    expect(page.get_by_role("button", name="Rain")).to_have_attribute("aria-pressed", "true")
    press(page, "Save")
    settle(page)
    cleo = race_cars(evening.night)[2]
    assert (cleo.car.engine, cleo.allowed_because) == (5, "A prize car")


def test_figures_wait_while_the_commissioner_sees_to_something_else(club, page):
    open_step(page, club, "qualifying")
    type_figures(page)
    go_to(page, "Attendance")
    go_to(page, "Qualifying")
    expect_figures(page)
    expect(page.get_by_text("It is not saved yet.")).to_be_visible()
    press(page, "Enter")
    expect_figures(page, "Bo", "", "")
    expect(page.locator("#unsaved")).to_contain_text("Ana · Rolls: 17 · Time: 1.42.35")
    assert_fits(page)
    type_figures(page, "19", "")
    field(page, "Rolls").press("Enter")
    expect_figures(page)
    press(page, "Discard it")
    expect_figures(page, "Ana", "", "")
    assert laps() == [("Bo", 19, None)]
