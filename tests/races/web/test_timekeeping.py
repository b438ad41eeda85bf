"""A server clock that jumps, and a web process that is down while the jobs run."""

import datetime as dt

import pytest
from django.utils import timezone

from races.web.models import Stage
from races.web.services.timekeeping import note_serving
from races.web.tasks import run_web_races
from tests.races.web.conftest import start
from tests.races.web.playing import open_round
from tests.races.web.test_clock import HOUR, march

SECOND = dt.timedelta(seconds=1)


@pytest.fixture(autouse=True)
def _noon(time_machine):
    time_machine.move_to(march(10, 12), tick=False)


@pytest.fixture
def wait(time_machine):
    """Lets seconds pass with the jobs running, and with a web process if it is `served`."""

    def wait(seconds, served=False):
        for _step in range(seconds // 5):
            time_machine.shift(5 * SECOND)
            if served:
                note_serving()
            run_web_races()

    return wait


@pytest.fixture
def on_a_lap(club, wait):
    """Ana has been on her lap, and on her first move, for 20 of the move's 60 seconds."""
    playing = open_round(club, bots_for="Bo Cleo Dev", turn_seconds=60)
    playing.until(Stage.QUALIFYING, "move")
    wait(20)
    return playing


@pytest.mark.slow
@pytest.mark.parametrize("jump", [-HOUR, HOUR])
def test_a_turn_keeps_the_time_that_it_had_left_when_the_clock_jumps(on_a_lap, time_machine, jump):
    due = on_a_lap.due
    time_machine.shift(jump)
    run_web_races()
    assert (on_a_lap.due, on_a_lap.due.deadline) == (due, timezone.now() + 40 * SECOND)


@pytest.mark.slow
@pytest.mark.parametrize("job_is_first", [True, False])
@pytest.mark.parametrize(("jump", "time"), [(-HOUR, None), (-10 * SECOND, None), (HOUR, 2_000)])
def test_q6_a_clock_that_jumps_stores_no_false_lap_time(
    on_a_lap, time_machine, jump, time, job_is_first
):
    time_machine.shift(jump)
    if job_is_first:
        run_web_races()
    while on_a_lap.open:
        on_a_lap.send()
    lap = on_a_lap.web.runs.get()
    assert (lap.time, lap.by_bot) == (time, False)


def test_a_gear_taken_after_the_clock_went_back_does_not_carry_the_hour_over(club, time_machine):
    playing = start(club, turn_seconds=60)
    time_machine.shift(-HOUR)
    playing.send()
    assert playing.due.deadline == timezone.now() + 60 * SECOND


@pytest.mark.slow
def test_no_turn_runs_out_while_only_the_web_process_is_down(club, settings, wait):
    playing = start(club, turn_seconds=30)
    settings.REDIS_URL, due = "redis://apart", playing.due
    wait(10, served=True)
    wait(60)
    assert playing.due == due
    wait(5, served=True)
    assert playing.due.deadline == timezone.now() + 20 * SECOND
    wait(20, served=True)
    assert playing.web.decisions.get(pk=due.pk).by == "clock"
