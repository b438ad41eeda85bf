"""The question before the grid is set, and the laps that are still owed after it."""

import json

import pytest

from league.services.links import issue_private_link
from qualifying.services import conditions, grid, laps
from tests.clubsite.forms import send, visit, words


@pytest.fixture
def desk(panel, club, evening):
    return lambda name: visit(panel, f"desk_{name}", club.season, evening.round)


def press(page, button):
    return page.client.post(page.request["PATH_INFO"], {"do": button}, follow=True)


@pytest.mark.slow
@pytest.mark.parametrize(("step", "button"), [("qualifying", "finish"), ("grid", "finish")])
def test_setting_the_grid_names_whoever_has_yet_to_run_and_waits(desk, evening, step, button):
    evening.lap("Ana", 15)
    question = press(desk(step), button)
    assert "Yet to run: Bo, Cleo, Dev." in words(question)
    assert evening.night.session.grid_set_at is None
    send(question)
    assert (bool(evening.night.session.grid_set_at), evening.night.has_started) == (True, False)


@pytest.mark.slow
def test_d20s_that_are_owed_are_rolled_once_the_commissioner_agrees(desk, evening):
    evening.do(conditions.set_conditions, engine_figure=20)
    evening.mark("Cleo Dev", "absent")
    evening.lap("Ana", 14, top_rolls=2)
    evening.lap("Bo", 18)
    question = press(desk("qualifying"), "finish")
    assert ("D20s owed: Ana." in words(question), evening.grid) == (True, "Ana Bo")
    send(question)
    assert evening.grid == "Bo Ana"


@pytest.mark.slow
def test_the_question_is_asked_again_if_it_would_now_cut_off_someone_else(desk, evening):
    evening.mark("Dev", "absent")
    evening.lap("Ana", 15)
    question = press(desk("qualifying"), "finish")
    evening.mark("Dev", "present")
    again = send(question)
    assert ("has changed" in again.text, evening.night.session.grid_set_at) == (True, None)
    send(again)
    assert evening.night.session.grid_set_at


def test_a_d20_grid_asks_about_a_tie(desk, club, evening):
    evening.do(grid.set_grid_method, method="d20")
    rolls = {"Ana": [9], "Bo": [9], "Cleo": [3], "Dev": [20]}
    evening.do(grid.roll_for_grid, rolls={club.named(name): own for name, own in rolls.items()})
    assert "to break a tie: Ana, Bo." in words(press(desk("qualifying"), "finish"))


def test_skipping_a_qualifying_that_never_began_asks_nothing(desk, evening):
    press(desk("qualifying"), "skip")
    assert evening.night.session.grid_set_at


@pytest.mark.slow
@pytest.mark.parametrize("cause", ["rerun", "late", "late and moved", "removed"])
def test_a_lap_owed_after_the_grid_is_set_has_a_form_at_the_desk_and_on_the_phone(
    desk, client, club, evening, cause
):
    is_late, ana = cause.startswith("late"), club.named("Ana").public_id
    evening.mark("Ana", "absent" if is_late else "present")
    lap = None if is_late else evening.lap("Ana", 20)
    evening.lap("Bo", 16)
    send(press(desk("qualifying"), "finish"))
    evening.mark("Ana", "present")
    if cause == "rerun":
        evening.rule(lap, "rerun")
    elif cause == "removed":
        laps.remove_lap(lap=lap, actor=club.actor)
    elif cause == "late and moved":
        evening.move("grid", "Ana", 1)
    assert f'name="driver" value="{ana}"' in desk("qualifying").text
    assert "Ana is owed a lap." in words(desk("grid"))
    assert "Yet to run: Ana." in words(press(desk("cars"), "finish"))

    link = issue_private_link(holder=evening.heat, actor=club.actor).get_absolute_url()
    drivers = client.get(f"{link}laps/").json()["drivers"]
    assert [each["name"] for each in drivers if each["to_run"]] == ["Ana"]
    taps = json.dumps([["roll", None]] * 14 + [["finish", None]])
    client.post(f"{link}laps/", {"driver": ana, "key": "k", "taps": taps})
    assert (evening.grid, evening.night.grid[0].total) == ("Ana Bo Cleo Dev", 14)
