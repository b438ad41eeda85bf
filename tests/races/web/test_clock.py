"""A turn's clock in a league in Paris, with quiet hours from 23:00 to 08:00."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from races.web.clock import Clock

PARIS = ZoneInfo("Europe/Paris")
NIGHTS = Clock(PARIS, dt.time(23), dt.time(8))
HOUR = dt.timedelta(hours=1)


def march(day, hour):
    return dt.datetime(2027, 3, day, hour, tzinfo=PARIS).astimezone(dt.UTC)


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        (march(10, 12), 4, march(10, 16)),
        (march(10, 21), 4, march(11, 10)),
        (march(11, 2), 4, march(11, 12)),
        (march(10, 21), 2, march(10, 23)),
        (march(10, 12), 24, march(11, 21)),
        (march(10, 23), 0, march(11, 8)),
        (march(10, 12), 0, march(10, 12)),
    ],
)
def test_the_clock_stands_still_at_night(start, hours, end):
    assert NIGHTS.after(start, hours * HOUR) == end


def test_the_night_on_which_summer_time_starts_still_ends_at_eight():
    assert NIGHTS.after(march(27, 22), 2 * HOUR) == dt.datetime(2027, 3, 28, 7, tzinfo=dt.UTC)
    assert Clock(PARIS).after(march(27, 22), 12 * HOUR) == march(28, 11)


def test_quiet_hours_may_lie_within_a_day():
    office = Clock(PARIS, dt.time(9), dt.time(17))
    assert office.after(march(10, 8), 2 * HOUR) == march(10, 18)


@given(
    st.integers(0, 5 * 24 * 60),
    st.integers(0, 3 * 24 * 60),
    st.integers(0, 47),
    st.integers(0, 47),
)
def test_between_undoes_after(offset, minutes, begins, ends):
    clock = Clock(PARIS, *(dt.time(half // 2, half % 2 * 30) for half in (begins, ends)))
    start, running = march(25, 0) + dt.timedelta(minutes=offset), dt.timedelta(minutes=minutes)
    assert clock.between(start, clock.after(start, running)) == running
