"""One result, saved in the ways that people save it."""

import datetime as dt
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.scoring import Refusal, Row
from league.scoring.rows import Status
from league.sheets.books import open_book
from tests.club import refused, rules, sheets
from tests.league.sheets.books import ods, xlsx

CLEAN = "round,driver,position\n1,Zoé Petit,1\n1,Íñigo,2\n"
ROWS = [Row(1, "Zoé Petit", 1), Row(1, "Íñigo", 2)]
CELLS = [["round", "driver", "position"], [1, "Zoé Petit", 1], [1, "Íñigo", 2]]
SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "windows-1252": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "titles and empty rows": "Our club, since 1999\n\n# exported\n"
    + CLEAN.replace("\n1,Í", "\n,,\n\n1,Í"),
    "french": "Manche ; Pilote ; Place\nM1 ; Zoé  Petit ; 1er\nM1 ; Íñigo ; 2ème\n",
    "spanish": "POSICIÓN;PILOTO;CARRERA\n1º;Zoé Petit;1,0\n2.º;Íñigo;1,0\n",
    "separator hint": "sep=|\n" + CLEAN.replace(",", "|"),
    "markdown": "|Round|Driver|Pos.|\n|---|---|---|\n| 1 | Zoé Petit | 1st |\n| 1 | Íñigo | 2nd |",
    "round only on its first row": CLEAN.replace("\n1,Í", "\n,Í"),
    "headings again, and sums": CLEAN.replace("\n1,Í", "\nround,driver,position\n1,Í")
    + "Total,,3\n",
    "xlsx": xlsx(
        {
            "Notes": [["Bring dice"]],
            "Players": [["Player", "Team"], ["Pat", "X"]],
            "A": [[], *CELLS],
        }
    ),
    "ods": ods({"A": CELLS}),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_result_reads_the_same_however_it_was_saved(way):
    (sheet,) = sheets(SAVED[way])
    assert sheet.rows == ROWS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(
            (name, "mac_roman")
            for name in ("Zoé", "Jérôme", "Noël", "Iñaki", "María", "Raúl", "Ángel")
        ),
        ("María", "cp850"),
        ("Иван", "cp1251"),
        ("山田", "cp932"),
    ],
)
def test_another_code_page_is_read_once_it_is_named(name, encoding):
    content = f"round,driver,position\n1,{name},1\n".encode(encoding)
    assert sheets(content, encoding=encoding)[0].rows == [Row(1, name, 1)]
    assert sheets(content, **{"usual-encoding": encoding})[0].rows == [Row(1, name, 1)]


def test_windows_1252_is_named_beside_its_accented_names_however_late_they_come():
    content = ("round,driver,position\n" + "\n" * 300_000 + "1,Zoé,1\n1,Bo,2").encode("cp1252")
    (note,) = open_book("results.csv", content, {}).notes
    assert "read as Windows-1252, which gives Zoé. " in str(note)
    assert "--encoding" in str(note)
    assert open_book("results.csv", CLEAN.encode(), {"usual-encoding": "cp1250"}).notes == []
    assert open_book("results.csv", b"round,driver,position\n1,Bo,1", {}).notes == []


@pytest.mark.parametrize(
    ("cell", "position", "status"),
    [
        ("P3", 3, Status.FINISHED),
        ("3.0", 3, Status.FINISHED),
        ("", None, Status.FINISHED),
        ("DNF", None, Status.RETIRED),
        ("Ab.", None, Status.RETIRED),
        ("7 (DNF)", 7, Status.RETIRED),
        ("dsq", None, Status.DISQUALIFIED),
        ("Forfait", None, Status.DID_NOT_START),
        ("NQ", None, Status.DID_NOT_QUALIFY),
        *(
            (mark, 2, Status.FINISHED)
            for mark in ("2²", "2[a]", "2*", "(2)", "2=", "T2", "2ª", "2.")
        ),
        *((mark, 12, Status.RETIRED) for mark in ("12†", "12A", "12 Ret")),
        *((mark, None, Status.DID_NOT_START) for mark in ("WD", "DNC", "0", "n/a", "x")),
        ("Ret (gearbox)", None, Status.RETIRED),
        ("3 DSQ", None, Status.DISQUALIFIED),
        ("Dyskwalifikacja", None, Status.DISQUALIFIED),
        ("+1 Lap", None, Status.FINISHED),
    ],
)
def test_a_position_may_be_a_word(cell, position, status):
    assert sheets(f"round,driver,position\n1,Ana,{cell}")[0].rows == [
        Row(1, "Ana", position, status=status)
    ]


def dates(*texts, **answers):
    lines = "".join(f"{n};Ana;1;{text}\n" for n, text in enumerate(texts, start=1))
    return [
        event.date
        for event in sheets(f"round;driver;position;date\n{lines}", **answers)[0].events.values()
    ]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-28",
        "2026/3/28",
        "28/03/26",
        "3/28/2026",
        "28.03.2026 20:30",
        "46109",
        "March 28th, 2026",
        "sam. 28 mars 2026",
        "28 de marzo de 2026",
        "28-Mar-26",
        "Sat 28/03/2026",
        "28/03/2026 à 20h30",
        "28/03/2026 20h",
        "2026-03-28T20:00:00Z",
    ],
)
def test_dates_are_read_in_their_usual_spellings(text):
    assert dates(text) == [dt.date(2026, 3, 28)]


@pytest.mark.parametrize(
    "name", ["O’Neil", "Ana’s Cœur", "Écurie Créée – Nord", "Iñaki Müller", "Niño 1º"]
)
def test_ordinary_windows_text_is_not_asked_about(name):
    assert sheets(f"round,driver,position\n1,{name},1\n".encode("cp1252"))[0].rows == [
        Row(1, name, 1)
    ]


def test_a_date_with_no_year_is_left_out():
    assert dates("12 mars", "12/03", "TBC") == [None, None, None]


def test_day_and_month_are_asked_about_unless_another_date_settles_it():
    assert dates("01/02/2026", "25/02/2026")[0] == dt.date(2026, 2, 1)
    with refused("unanswered", "01/02/2026"):
        dates("01/02/2026")
    assert dates("01/02/2026", dates="month-first") == [dt.date(2026, 1, 2)]


def test_a_workbooks_own_dates_are_never_in_doubt():
    (sheet,) = sheets(
        xlsx({"A": [["round", "driver", "position", "date"], [1, "Ana", 1, dt.date(2026, 2, 1)]]})
    )
    assert sheet.events[1].date == dt.date(2026, 2, 1)


@pytest.mark.parametrize(
    ("line", "code", "saying"),
    [
        (
            "3,Bo,2,",
            "position_taken",
            "results.csv, row 4: position 2 is given to both Ana and Bo in round 3",
        ),
        ("3,Bo,fast,", "unanswered", "row 4, column “position”: what does “fast” mean?"),
        ("3,Bo,-1,", "not_a_position", "row 4"),
        ('3,Bo,"1,5",', "not_a_position", "row 4"),
        ("last,Bo,1,", "not_a_round", "row 4, column “round”"),
        ("201,Bo,1,", "too_many_rounds", "limit of 200 rounds"),
        ("3,,1,", "name_empty", "row 4, column “driver”"),
        ("3,#REF!,1,", "spreadsheet_error", "row 4"),
        (f"3,{'B' * 101},1,", "name_too_long", "100 characters"),
        ("3,Bo,DNF,finished", "status_conflict", "row 4"),
        ("3,Bo,3,parked", "unanswered", "“parked”"),
        ("3,Lind,Bo,1,finished", "row_too_long", "row 4"),
        ('3,"Bo,1,\n3,Cleo,3,', "open_quote", "row 4"),
    ],
)
def test_a_refusal_names_the_row_and_the_cause(line, code, saying):
    with refused(code, saying):
        sheets(f"round,driver,position,status\n\n3,Ana,2,\n{line}\n")[0].checked_rows(rules())


def packed(size):
    with zipfile.ZipFile(
        content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * size)
    return content.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: "", "empty_file"),
        (lambda: "round,driver,position\n", "no_rows"),
        (lambda: "round,driver\n1,Ana\n", "missing_column"),
        (lambda: "round,driver,pos,place\n1,Ana,1,2\n", "unanswered"),
        (lambda: "1,Ana,1\n", "no_headings"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not_text"),
        (lambda: SAVED["xlsx"][:900], "unreadable_workbook"),
        (lambda: "x" * 10_000_001, "file_too_large"),
        (lambda: CLEAN + "1,Ana,1\n" * 99_999, "too_many_rows"),
        (lambda: CLEAN + "".join(f"2,Car {n},\n" for n in range(499)), "too_many_drivers"),
        (lambda: packed(100_000_001), "unpacks_too_large"),
        (
            lambda: xlsx({"A": CELLS}, lambda book: book["A"].cell(1_000_000, 16_000, "x")),
            "too_many_cells",
        ),
    ],
)
def test_a_file_that_cannot_be_used_says_why(make, code):
    with refused(code, "results.csv"):
        sheets(make())[0].checked_rows(rules())


_WORDS = [
    "round",
    "driver",
    "team",
    "position",
    "total",
    "date",
    "R1",
    "1",
    "2,5",
    "Ana",
    "DNF",
    '"',
    "",
    "½",
    "²",
    "1/0",
]


@pytest.mark.slow
@given(st.lists(st.lists(st.sampled_from(_WORDS) | st.text(max_size=4), max_size=5), max_size=5))
def test_any_table_is_either_read_or_refused(lines):
    try:
        read = sheets(
            "\n".join(";".join(line) for line in lines), cells="points", dates="day-first"
        )
    except Refusal as refusal:
        assert "results.csv" in str(refusal)  # noqa: PT017 - either outcome is right
    else:
        assert read[0].rows or read[0].totals


TWO_ROUNDS = {
    "names as rounds": "Round,Driver,Pos\nHarbour,Ana Roy,1\nHarbour,Bo Roy,2\nQuarry,Bo Roy,1",
    "a name with a figure": "Race,Driver,Pos\nDune,Ana Roy,1\nDune,Bo Roy,2\n24 Hours,Bo Roy,1",
    "a name once": "Event,Driver,Pos\nHarbour,Ana Roy,1\n,Bo Roy,2\nQuarry,Bo Roy,1",
    "a date once": "Event,Date,Driver,Pos\nA,2026-03-28,Ana Roy,1\nA,,Bo Roy,2\nB,,Bo Roy,1",
    "first names": "Manche;Nom;Prénom;Place\n1;Roy;Ana;1\n1;Roy;Bo;2\n2;Roy;Bo;1",
    "surnames": "Ronda;Nombre;Apellidos;Puesto\n1;Ana;Roy;1\n1;Bo;Roy;2\n2;Bo;Roy;1",
    "a team called Total": "Team,Driver,Event,Pos\nTotal,Ana Roy,A,1\nX,Bo Roy,A,2\nX,Bo Roy,B,1",
}


@pytest.mark.parametrize("way", TWO_ROUNDS)
def test_two_rounds_and_two_drivers_are_told_apart_however_they_are_written(way):
    (sheet,) = sheets(TWO_ROUNDS[way])
    read = [(row.round, row.driver, row.position) for row in sheet.rows]
    assert read == [(1, "Ana Roy", 1), (1, "Bo Roy", 2), (2, "Bo Roy", 1)]


def test_a_sprint_on_the_day_before_is_in_the_round_of_its_race():
    (sheet,) = sheets(
        "Event,Kind,Date,Driver,Pos\n"
        "Dune,race,2026-03-28,Ana,1\nDune,sprint,2026-03-27,Ana,1\nDune,race,2026-04-25,Ana,1"
    )
    assert [row.round for row in sheet.rows] == [1, 1, 2]


def test_a_result_column_beside_the_position_may_hold_the_status():
    (sheet,) = sheets("Round,Driver,Pos,Result\n1,Ana,1,Finished\n1,Bo,2,DNF")
    assert [row.status for row in sheet.rows] == [Status.FINISHED, Status.RETIRED]
