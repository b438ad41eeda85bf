"""The examples in the docs work, and their links lead somewhere."""

import doctest
import json
import re

import pytest

import engine
from league import scoring
from qualifying.sheets.reading import read_sheet
from tests.club import sheets
from tests.servers import ROOT

PAGES = [
    *(ROOT / f"{name}.md" for name in ("README", "CHANGELOG", "CONTRIBUTING", "SECURITY")),
    *sorted((ROOT / "docs").glob("*.md")),
]


def examples(language):
    return [
        block
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def anchors(page):
    """Return the anchor that GitHub gives each heading."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_the_python_example_runs_and_every_public_name_is_listed():
    page = ROOT / "docs" / "scoring.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, 4)
    listed = re.findall(
        r"^\| `(\w+)", page.read_text("utf-8").partition("## From Python")[2], re.MULTILINE
    )
    assert sorted(listed) == scoring.__all__


def test_the_example_files_can_be_read():
    assert scoring.read_scoring(json.loads(examples("json")[0])).teams.best_cars == 1
    read = [sheets(text, cells="places")[0] for text in examples("csv")]
    assert [(len(sheet.rows), len(sheet.totals)) for sheet in read] == [(2, 0), (4, 2), (0, 2)]


def test_the_example_qualifying_sheet_can_be_read():
    (sheet,) = (text for text in examples("text") if "rolls" in text.lower())
    rows = read_sheet("laps.csv", sheet.encode(), {}).rows
    assert [(row.lap.time, row.lap.failure) for row in rows] == [(10235, None), (None, "crash")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    links = re.findall(r"\]\((?!https:)([^)]+)\)", prose(page))
    assert [link for link in links if not leads_somewhere(page, link)] == []


@pytest.mark.parametrize("name", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_files_that_developers_are_sent_to_exist(name):
    paths = re.findall(r"`(\w+/[\w/.]+)`", prose(ROOT / name))
    missing = [path for path in paths if "LANGUAGE" not in path and not (ROOT / path).exists()]
    assert paths
    assert missing == []


@pytest.mark.slow
def test_the_engines_examples_run_and_every_public_name_is_listed(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = ROOT / "docs" / "engine.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, 11)
    table = page.read_text("utf-8").partition("## Public names")[2].partition("## Playing")[0]
    assert sorted(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == sorted(engine.__all__)
