"""Invented sheets, one for each kind that clubs keep, through the commands."""

import json
from pathlib import Path

import pytest
from django.core.management import CommandError

FOLDER = Path(__file__).parent / "cases"
CASES = sorted(FOLDER.glob("*/"))


def words(case, name):
    return (case / name).read_text().split() if (case / name).exists() else []


def expected(case):
    return json.loads((case / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_kind_of_sheet_gives_its_tables_or_its_question(case, command, monkeypatch):
    monkeypatch.chdir(case)
    (name,) = words(case, "command.txt") or ["score"]
    arguments = [next(case.glob("input.*")), *words(case, "flags.txt"), "--format", "json"]
    wanted = expected(case)
    if "refusal" in wanted:
        with pytest.raises(CommandError, match=f"{wanted['refusal']}.*Add --"):
            command(name, *arguments)
        return
    printed = json.loads(command(name, *arguments))
    if name == "grid":
        printed["grid"] = [line["driver"] for line in printed["grid"]]
    assert wanted.pop("note", "") in command.notes
    assert printed == wanted
