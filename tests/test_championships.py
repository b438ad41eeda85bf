"""Seasons with known tables: invented ones for each need of a club, and real ones."""

import csv
import json

import pytest

from league.models import Change, Season, StoredStandings
from tests.reference import SHARED, each_reference
from tests.servers import ROOT, wait_for

INVENTED = sorted((ROOT / "tests" / "championships").iterdir())
REAL = SHARED / "championships"
each_season = pytest.mark.parametrize(
    "season", [*INVENTED, *each_reference("championships/[12]*")], ids=lambda path: path.name
)


def positions_by_rules(season):
    """Return the positions at which a published table departs from its own rules."""
    if season in INVENTED:
        return {}
    known = json.loads((REAL / "known_differences.json").read_text("utf-8"))
    own = (each for each in known if each["season"] == season.name)
    return {(each["table"], each["name"]): each["by_rules"] for each in own}


def assert_expected(season, found):
    by_rules = positions_by_rules(season)
    for table in ("drivers", "teams"):
        lines = {line["name"]: line for line in found[table]}
        assert len(lines) == len(found[table])
        with (season / f"{table}.csv").open(encoding="utf-8") as file:
            published = list(csv.DictReader(file))
        for expected in published:
            line = lines.pop(expected["name"])
            position = int(expected["position"]) if expected["position"] else None
            assert line["position"] == by_rules.get((table, line["name"]), position), line["name"]
            assert line["points"] == pytest.approx(float(expected["points"]), abs=0.005), line[
                "name"
            ]
        # Only the real tables leave anyone out, and only those who scored nothing.
        assert not any(line["points"] for line in lines.values())
        assert not lines or (published and season not in INVENTED)


def files(season):
    return season / "results.csv", "--scoring", season / "scoring.json"


@each_season
def test_score_gives_the_expected_tables(season, command):
    assert_expected(season, json.loads(command("score", *files(season), "--format", "json")))
    assert command.notes == ""


@pytest.mark.slow
@each_season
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
