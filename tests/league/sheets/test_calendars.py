import datetime as dt

import pytest

from league.sheets.calendars import read_calendar
from tests.club import refused

DAY = dt.date(2027, 1, 15)


@pytest.mark.parametrize(
    ("line", "name", "date"),
    [
        ("Harbour", "Harbour", None),
        ("Harbour, north loop", "Harbour, north loop", None),
        ("Harbour (short)", "Harbour (short)", None),
        ("Spa - Francorchamps", "Spa - Francorchamps", None),
        ("24 Hours", "24 Hours", None),
        ("Zandvoort 2", "Zandvoort 2", None),
        ("Mar del Plata", "Mar del Plata", None),
        ("Gap", "Gap", None),
        ("Monaco, TBD", "Monaco", None),
        ("Monaco (date TBC)", "Monaco", None),
        ("Monaco tba", "Monaco", None),
        ("Monaco - à définir", "Monaco", None),
        ("Monaco, ?", "Monaco", None),
        ("TBD, 2027-01-15", "", DAY),
        ("2027-01-15", "", DAY),
        ("Harbour, 2027-01-15", "Harbour", DAY),
        ("Harbour, January 15, 2027", "Harbour", DAY),
        ("Harbour 2 January 15, 2027", "Harbour 2", DAY),
        ("Harbour, north loop, 15 Jan 27", "Harbour, north loop", DAY),
        ("15/01/2027; Harbour", "Harbour", DAY),
        ("15 January 2027 Le Mans", "Le Mans", DAY),
        ("15.01.2027: Harbour", "Harbour", DAY),
        ("Spa - 15/01/2027", "Spa", DAY),
        ("Spa 15/01/2027", "Spa", DAY),
        ("Spa (15/01/2027)", "Spa", DAY),
        ("Spa, le vendredi 15 janvier 2027 à 20h30", "Spa", DAY),
        ("Spa\t15 de enero de 2027", "Spa", DAY),
        ("Spa, Friday, 15th January 2027, 19:30", "Spa", DAY),
        ("1, Monaco, 2027-01-15", "Monaco", DAY),
        ("1, 15/01/2027, Monaco", "Monaco", DAY),
        ("1. Monaco", "Monaco", None),
        ("#1 - Monaco", "Monaco", None),
        ("Round 1: Monaco – 15/01/2027", "Monaco", DAY),
        ("R1 Monaco", "Monaco", None),
        ("Round 1", "", None),
    ],
)
def test_a_line_is_a_circuit_a_date_or_both(line, name, date):
    assert read_calendar(line, {}) == [(name, date)]


def test_headings_are_left_out_and_a_circuit_called_gap_is_not():
    assert read_calendar("#, Circuit, Date\n4, Gap, TBD", {}, first=4) == [("Gap", None)]
    assert read_calendar("Gap\nSpa", {}) == [("Gap", None), ("Spa", None)]


@pytest.mark.parametrize(
    ("text", "code", "saying"),
    [
        ("Harbour, 2027-02-30", "not_a_date", "line 1"),
        ("Spa\nHarbour, 15/02", "not_a_date", "line 2: “15/02”"),
        ("Harbour - 15 March", "not_a_date", "“15 March”"),
        ("Harbour, March 2027", "not_a_date", "“March 2027”"),
        ("Harbour, 2027-01-15, 3 laps", "two_circuits", "line 1"),
        ("1, Spa\n3, Monaco", "other_number", "line 2: it is numbered 3, but would be round 2"),
        ("---", "no_rounds", ""),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_and_never_becomes_a_name(text, code, saying):
    with refused(code, saying):
        read_calendar(text, {})
