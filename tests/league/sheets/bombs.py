"""Files that ask for gigabytes or pass a limit at their end, and the refusal each must get."""

import io
import struct
import zipfile
import zlib
from string import ascii_uppercase

from tests.league.sheets.books import xlsx

_TAB, _STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_MEGABYTE = b" " * 1_000_000


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def xlsx_parts(rows="", strings="", after="", tabs=1):
    with zipfile.ZipFile(io.BytesIO(xlsx({f"T{n}": [["a"]] for n in range(tabs)}))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    tab = f"<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>"
    parts |= {_TAB.replace("1", str(n + 1)): tab for n in range(tabs)}
    return parts | {_STRINGS: f"<sst>{strings}</sst>"}


def ods_parts(rows=""):
    table = f'<table:table table:name="A">{rows}</table:table>'
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
    }


def ods_row(text="x", rows=1, columns=1):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )


def swollen(parts, name, claims):
    """One part is 4,000 MB of spaces. It claims this size, with a checksum to match a small one."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(_MEGABYTE) + packer.flush(zlib.Z_FULL_FLUSH)
    content = bytearray(zipped(parts | {name: block * 4000 + packer.flush()}, zipfile.ZIP_STORED))
    # The part was stored as it is. Both of its headers now say that it is deflated.
    for method in (content.index(name.encode() + block) - 22, content.rindex(name.encode()) - 36):
        struct.pack_into("<H", content, method, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", content, method + 6, zlib.crc32(_MEGABYTE[:claims]))
        struct.pack_into("<I", content, method + 14, claims)
    return bytes(content)


def _cell(address, quote='"'):
    return f"<row><c r={quote}{address}{quote}><v>1</v></c></row>"


def long_merges(columns):
    """One from row 1 to row 90,000 for each letter, with a value at its top."""
    top = "".join(f'<c r="{column}1"><v>1</v></c>' for column in sorted(set(columns)))
    merges = "".join(f'<mergeCell ref="{column}1:{column}90000"/>' for column in columns)
    rows = f"<row>{top}</row>{_cell('A90000')}"
    return zipped(xlsx_parts(rows, after=f"<mergeCells>{merges}</mergeCells>"))


def full_xlsx(rows, columns):
    """A number in every cell, as Excel writes one."""
    row = "".join(f'<c r="{letter}#" s="1"><v>1</v></c>' for letter in ascii_uppercase[:columns])
    row = f'<row r="#">{row}</row>'
    return zipped(xlsx_parts("".join(row.replace("#", str(n + 1)) for n in range(rows))))


def _long_season(rounds, drivers, last):
    rows = (
        f"{r + 1},Driver {d},Team {d // 2},{d + 1}" for r in range(rounds) for d in range(drivers)
    )
    return "\n".join(("round,driver,team,position", *rows, last)).encode()


_SHARED_ROW = "<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>"
_MERGED_ROW = '<table:table-row><table:table-cell table:number-rows-spanned="9"/></table:table-row>'

BOMBS = {
    "xlsx, 4 GB, said": ("unpacks_too_large", lambda: swollen(xlsx_parts(), _TAB, 4 * 10**9)),
    "xlsx, 4 GB, said to be 1 kB": ("unpacks_too_large", lambda: swollen(xlsx_parts(), _TAB, 1000)),
    "xlsx, 4 GB of shared strings": (
        "unpacks_too_large",
        lambda: swollen(xlsx_parts(), _STRINGS, 1000),
    ),
    "xlsx, a 1 MB string in 10,000 cells": (
        "too_heavy",
        lambda: zipped(xlsx_parts(_SHARED_ROW * 100, f"<si><t>{'x' * 10**6}</t></si>")),
    ),
    "xlsx, a far cell": (
        "too_many_cells",
        lambda: zipped(xlsx_parts(_cell("A1") + _cell("XFD1048576"))),
    ),
    "xlsx, a far cell in other quotes": (
        "unreadable_workbook",
        lambda: zipped(xlsx_parts(_cell("A1") + _cell("XFD1048576", "'"))),
    ),
    "xlsx, 200 tabs with a fairly far cell": (
        "too_many_cells",
        lambda: zipped(xlsx_parts(_cell("A1") + _cell("SF3000"), tabs=200)),
    ),
    "xlsx, 50,000 merges of 90,000 rows": ("no_headings", lambda: long_merges("A" * 50_000)),
    "xlsx, 20 columns of 90,000 merged rows": (
        "no_headings",
        lambda: long_merges("ABCDEFGHIJKLMNOPQRST"),
    ),
    "xlsx, three million merges": ("too_many_merges", lambda: long_merges("A" * 3_000_000)),
    "xlsx, one row too many, of 19 columns": ("too_many_rows", lambda: full_xlsx(100_002, 19)),
    "xlsx, 80,000 rows of 26 columns": ("too_many_cells", lambda: full_xlsx(80_000, 26)),
    "xlsx, packed with bzip2": (
        "unreadable_workbook",
        lambda: zipped(xlsx_parts(_cell("A1")), zipfile.ZIP_BZIP2),
    ),
    "ods, 4 GB, said": (
        "unpacks_too_large",
        lambda: swollen(ods_parts(), "content.xml", 4 * 10**9),
    ),
    "ods, 4 GB, said to be 1 kB": (
        "unpacks_too_large",
        lambda: swollen(ods_parts(), "content.xml", 1000),
    ),
    "ods, a cell repeated a billion times": (
        "too_many_cells",
        lambda: zipped(ods_parts(ods_row(rows=10**6, columns=1000))),
    ),
    "ods, a row repeated a million times": (
        "too_many_rows",
        lambda: zipped(ods_parts(ods_row(rows=10**6))),
    ),
    "ods, a 1 MB cell repeated 10,000 times": (
        "too_heavy",
        lambda: zipped(ods_parts(ods_row("x" * 10**6, rows=10_000))),
    ),
    "ods, a million merges": ("too_many_merges", lambda: zipped(ods_parts(_MERGED_ROW * 10**6))),
    "ods, 95 MB of rows": (
        "too_many_rows",
        lambda: zipped(ods_parts(ods_row("x" * 750) * 101_000)),
    ),
    "csv, a 501st driver in the last row": (
        "too_many_drivers",
        lambda: _long_season(199, 500, "200,Another,,1"),
    ),
    "csv, round 201 in the last row": (
        "too_many_rounds",
        lambda: _long_season(200, 499, "201,Driver 1,,1"),
    ),
    "ods, two billion spaces": (
        "empty_file",
        lambda: zipped(ods_parts(ods_row('<text:s text:c="2000000000"/>'))),
    ),
}
