import datetime as dt

import pytest

from league.sheets.lists import Signup, read_calendar, read_signups
from tests.club import refused


def test_a_line_is_a_player_with_a_team_and_drivers_or_just_a_name():
    text = "Player, Team, Driver 1, Driver 2\nPat, Comet, Ana, Bo\n\nSam, Heron\nCleo\n"
    assert read_signups(text) == [
        Signup("Pat", "Comet", ("Ana", "Bo")),
        Signup("Sam", "Heron"),
        Signup("Cleo"),
    ]


def test_a_driver_listed_twice_is_refused_by_line():
    with refused("driver_twice", "line 2: ana"):
        read_signups("Pat\tComet\tAna\nSam\tHeron\tana")


@pytest.mark.parametrize(
    ("line", "name", "date"),
    [
        ("Harbour", "Harbour", None),
        ("Harbour, north loop", "Harbour, north loop", None),
        ("Harbour, 2027-01-15", "Harbour", dt.date(2027, 1, 15)),
        ("Harbour, January 15, 2027", "Harbour", dt.date(2027, 1, 15)),
        ("15/01/2027; Harbour", "Harbour", dt.date(2027, 1, 15)),
        ("2027-01-15", "", dt.date(2027, 1, 15)),
    ],
)
def test_a_calendar_line_is_a_circuit_a_date_or_both(line, name, date):
    assert read_calendar(line, {}) == [(name, date)]


def test_a_date_that_does_not_exist_is_refused():
    with refused("not_a_date", "line 1"):
        read_calendar("Harbour, 2027-02-30", {})
