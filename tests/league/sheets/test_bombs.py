import sys

import pytest

from league import limits
from league.sheets.files import open_tabs
from tests.club import refused, sheets
from tests.league.sheets.bombs import BOMBS, long_merges, ods_parts, ods_row, zipped
from tests.league.sheets.books import ods, xlsx


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the reader's memory.")
@pytest.mark.parametrize("name", BOMBS)
def test_a_file_past_a_limit_is_refused(name):
    code, make = BOMBS[name]
    with refused(code, "results.csv"):
        sheets(make())


def test_a_reader_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "READING_SECONDS", 0)
    with refused("too_heavy", "180 MB or 0 seconds"):
        sheets(zipped(ods_parts(ods_row())))


@pytest.mark.parametrize("write", [xlsx, ods])
def test_a_table_away_from_the_corner_keeps_its_rows_and_columns(write):
    (tab,), _notes = open_tabs("a", write({"A": [[None] * 3, [None] * 3, [None, None, "Ana"]]}), {})
    assert tab.lines == [(3, ["", "", "Ana"])]


def test_a_merged_cell_joins_the_filled_rows_that_it_spans_and_makes_no_others():
    (tab,), _notes = open_tabs("a", long_merges("AB"), {})
    assert tab.lines == [(1, ["1", "1"]), (90_000, ["1", "1"])]


@pytest.mark.slow
def test_a_workbook_has_100_000_merged_ranges():
    assert len(open_tabs("a", long_merges("A" * 100_000), {})[0]) == 1
    with refused("too_many_merges", "limit of 100,000 merged ranges"):
        open_tabs("a", long_merges("A" * 100_001), {})
