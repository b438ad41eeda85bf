import sys

import pytest

from league import limits
from league.sheets.reading import open_tabs
from tests.club import refused, sheets
from tests.league.sheets.bombs import BOMBS, ods_parts, ods_row, zipped
from tests.league.sheets.books import ods, xlsx


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the reader's memory.")
@pytest.mark.parametrize("name", BOMBS)
def test_a_workbook_that_asks_for_gigabytes_is_refused(name):
    code, make = BOMBS[name]
    with refused(code, "results.csv"):
        sheets(make())


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0)
    with refused("too_heavy", "180 MB or 0 seconds"):
        sheets(zipped(ods_parts(ods_row())))


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_table_away_from_the_corner_keeps_its_rows_and_columns(write):
    (tab,) = open_tabs("a", write({"A": [[None] * 3, [None] * 3, [None, None, "Ana"]]}), {})
    assert tab.lines == [(3, ["", "", "Ana"])]
