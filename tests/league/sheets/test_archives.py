"""The quick pass over a workbook must refuse only what the reader would take too long to refuse."""

import pytest

from league import limits
from league.sheets.files import archives
from league.sheets.files.archives import inspect
from tests.club import refused
from tests.league.sheets.bombs import xlsx_parts, zipped
from tests.league.sheets.books import ods, xlsx


@pytest.fixture(autouse=True, params=[7, 1 << 20], ids=["in pieces", "whole"])
def ten_rows_a_file(monkeypatch, request):
    monkeypatch.setattr(limits, "FILE_ROWS", 10)
    monkeypatch.setattr(archives, "_CHUNK", request.param)


@pytest.mark.parametrize("write", [xlsx, ods])
def test_rows_are_counted_over_all_tabs_without_their_headings(write):
    def book(second):
        return write({"A": [["Ana", 1]] * 7, "B": [["Bo"], [None]] * second})

    assert inspect(full := book(1 + 4)).content == full
    with refused("too_many_rows"):
        inspect(book(1 + 5))


@pytest.mark.parametrize(
    "cell",
    ['<c r="XFD900" s="3"/>', '<c r="XFD900" t="str"><f>IF(A1,A1,"")</f><v></v></c>'],
    ids=["coloured", "a formula that gives nothing"],
)
def test_rows_that_show_nothing_are_not_counted(cell):
    content = zipped(xlsx_parts(f"<row>{cell}</row>" * 20))
    assert inspect(content).content == content


def test_a_copy_of_another_workbooks_cells_is_not_counted():
    copy = '<row r="900"><cell r="XFD900"><v>1</v></cell></row>' * 20
    content = zipped(xlsx_parts() | {"xl/externalLinks/externalLink1.xml": copy})
    assert inspect(content).content == content


@pytest.mark.parametrize(
    "row",
    [
        '<row><c r="A900"><v>1</v></c><c r="XFA900"><v>1</v></c><c r="XFD900" s="1"/></row>',
        '<row><c t="inlineStr" r="XFA900"><is><t>Ana</t></is></c></row>',
        '<x:row><x:c r="XFA900"><x:v>1</x:v></x:c></x:row>',
    ],
)
def test_a_row_reaches_as_far_as_its_last_value(row):
    with refused("too_many_cells", "row 900 and column 16381"):
        inspect(zipped(xlsx_parts(row)))
