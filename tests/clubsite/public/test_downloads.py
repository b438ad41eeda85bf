import csv
import io
from fractions import Fraction

import openpyxl
import pytest

from league.services.importing import TotalsUse

pytestmark = pytest.mark.slow

NAMES = ["=1+1", "'=quoted", "+33 6", "@home", "{=SUM(A1)}", "007", 'Lind, "Bo"', "Zoé 山田"]


@pytest.fixture
def eventful(club):
    """Odd names, a sprint, a reserve, thirds, and rulings of each kind."""
    club.score_by(points=[10, "20/3", 0.5], sprint_points=[2], pole_points=1, multipliers={"2": 2})
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["round", "kind", "date", "driver", "team", "position", "pole", "reserve", "laps"]
    )
    for number, kind in ((1, "race"), (2, "race"), (2, "sprint")):
        for place, name in enumerate(NAMES[number:] + NAMES[:number], start=1):
            guarded = "'" + name if name.startswith("'") else name
            marks = ["yes" * (place == 2), "yes" * (place == 7)]
            writer.writerow(
                [number, kind, f"2026-0{number}-20", guarded, "-Dash-", place, *marks, 3]
            )
    club.load(text.getvalue())
    club.load("Driver,Points\nEve,4", totals_use=TotalsUse.CARRIED)
    club.rule("disqualify", "+33 6", 1)
    club.rule("places_lost", "@home", 2, places=2)
    club.rule("adjust", "=1+1", 1, reason='=HYPERLINK("x")', points=Fraction(-1, 3))
    club.rule("warning", "007")
    return club


@pytest.fixture
def export(client, file):
    return lambda club, name: file(client.get(club.page + name).content, name)


def round_trip(club, command, files):
    command("import_season", *files, "--league", "copy", "--season", "one")
    original = command("standings", club.league.slug, "2026", "--format", "json")
    assert command("standings", "copy", "one", "--format", "json") == original
    again = command("import_season", *files, "--league", club.league.slug, "--season", "2026")
    assert again.startswith("No changes."), again


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_pitfall_13_an_export_imports_back_unchanged(eventful, export, command, form):
    scoring = ["--scoring", export(eventful, "scoring.json")] if form == "csv" else []
    assert set(NAMES) <= set(eventful.points())
    round_trip(eventful, command, [export(eventful, f"results.{form}"), *scoring])


@pytest.mark.parametrize(
    "sheet", ["Pos,Driver,Points\n1,Ana,30\n,Bo,12", "Driver,R1,Total\nAna,4.5,30\nBo,10,12"]
)
def test_an_official_table_goes_with_the_export(club, export, command, sheet):
    club.load(sheet, {"cells": "points"}, totals_use=TotalsUse.OFFICIAL)
    round_trip(club, command, [export(club, "results.xlsx")])


def test_exported_standings_import_back_as_final_tables(eventful, export, command):
    round_trip(eventful, command, [export(eventful, "standings.xlsx")])


@pytest.mark.parametrize("name", ["results.xlsx", "standings.xlsx"])
def test_no_cell_of_a_workbook_is_a_formula(eventful, export, name):
    cells = [
        cell
        for tab in openpyxl.load_workbook(export(eventful, name))
        for row in tab
        for cell in row
    ]
    assert set(NAMES) <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells} <= {"s", "n"}


@pytest.mark.parametrize("name", ["results.csv", "drivers.csv", "teams.csv"])
def test_no_text_in_a_csv_starts_like_a_formula(eventful, export, name):
    cells = [
        cell
        for row in csv.reader(export(eventful, name).read_text("utf-8-sig").splitlines())
        for cell in row
    ]
    assert any(cell.startswith("'") for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@", "-D"))]
