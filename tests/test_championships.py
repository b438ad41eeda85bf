"""Seasons with known tables, read in place from the specification beside the checkout."""

import csv
import json

import pytest

from league.models import Change, Season, StoredStandings
from tests.servers import ROOT, wait_for

FOLDER = ROOT.parent / "shared" / "championships"
SEASONS = sorted(str(path.parent.relative_to(FOLDER)) for path in FOLDER.glob("**/results.csv"))
pytestmark = pytest.mark.skipif(not SEASONS, reason="../shared/championships is not here")


def assert_expected(season, found):
    known = json.loads((FOLDER / "known_differences.json").read_text("utf-8"))
    by_rules = {(each["season"], each["table"], each["name"]): each["by_rules"] for each in known}
    for table in ("drivers", "teams"):
        lines = {line["name"]: line for line in found[table]}
        assert len(lines) == len(found[table])
        with (FOLDER / season / f"{table}.csv").open(encoding="utf-8") as file:
            published = list(csv.DictReader(file))
        for expected in published:
            line = lines.pop(expected["name"])
            position = int(expected["position"]) if expected["position"] else None
            assert line["position"] == by_rules.get((season, table, line["name"]), position), line[
                "name"
            ]
            assert line["points"] == pytest.approx(float(expected["points"]), abs=0.005), line[
                "name"
            ]
        # Only the real tables leave anyone out, and only those who scored nothing.
        assert not any(line["points"] for line in lines.values())
        assert not lines or (published and not season.startswith("club"))


def files(season):
    return FOLDER / season / "results.csv", "--scoring", FOLDER / season / "scoring.json"


@pytest.mark.parametrize("season", SEASONS or [None])
def test_score_gives_the_expected_tables(season, command):
    assert_expected(season, json.loads(command("score", *files(season), "--format", "json")))
    assert command.notes == ""


@pytest.mark.parametrize("season", SEASONS or [None])
def test_import_celery_and_the_api_give_the_expected_tables(
    season, command, client, worker, transactional_db
):
    command("import_season", *files(season), "--league", "archive", "--season", "one")

    wait_for(lambda: not Change.objects.exclude(due_at=None).exists(), "the worker")
    stored = StoredStandings.objects.get()
    assert stored.revision == Season.objects.get().revision
    assert_expected(season, stored.snapshot)

    assert_expected(season, client.get("/api/v1/leagues/archive/seasons/one/standings/").json())
    page = client.get("/archive/one/")
    assert stored.snapshot["drivers"][0]["id"] in page.text
