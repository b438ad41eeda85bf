"""Careers over real seasons, against plain counting of their files."""

import csv
from collections import Counter, defaultdict
from itertools import groupby

import pytest

from league.careers.history import Role
from league.models import League
from league.queries.careers import Careers
from league.services.seasons import close_season
from pitboard.demo import ACTOR
from tests.test_championships import REAL, files

pytestmark = [
    pytest.mark.reference,
    pytest.mark.skipif(not REAL.is_dir(), reason="../shared has no championships"),
]
# Shared cars, dropped results and an exclusion, and sprints. Not in the order of the years.
YEARS = ("1955", "1954", "1997", "2021")
STARTED = ("finished", "retired", "disqualified")


def read(year, name):
    with (REAL / year / f"{name}.csv").open(encoding="utf-8") as file:
        return [{"year": year, **row} for row in csv.DictReader(file)]


def counted(rows, side):
    tests = {
        "starts": lambda row: row["status"] in STARTED,
        "wins": lambda row: row["position"] == "1",
        "podiums": lambda row: row["position"] in ("1", "2", "3"),
        "poles": lambda row: row["pole"],
        "fastest_laps": lambda row: row["fastest_lap"],
    }
    found = {}
    for figure, test in tests.items():
        rounds = {(row[side], row["year"], row["round"]) for row in rows if test(row)}
        found[figure] = Counter(name for name, _year, _round in rounds)
    return found


def longest_run_of_wins(rows, driver):
    won = defaultdict(bool)
    for row in rows:
        if row["driver"] == driver and row["status"] in STARTED:
            won[row["year"], int(row["round"])] |= row["position"] == "1"
    return max(len(list(run)) for win, run in groupby(won[key] for key in sorted(won)) if win)


def test_every_drivers_figures_are_those_of_the_files(command, db):
    for year in YEARS:
        command("import_season", *files(REAL / year), "--league", "f1", "--season", year)
    league = League.objects.get()
    for season in league.seasons.all():
        close_season(season=season, actor=ACTOR)
    careers = Careers(league)
    hall = careers.hall()
    rows = [row for year in YEARS for row in read(year, "results") if row["kind"] == "race"]
    published = [line for year in YEARS for line in read(year, "drivers")]

    expected = counted(rows, "driver")
    expected["retirements"] = Counter(row["driver"] for row in rows if row["status"] == "retired")
    expected["titles"] = Counter(line["name"] for line in published if line["position"] == "1")
    drivers = {line.who.name: line for line in hall.tables[Role.DRIVER]}
    assert len(drivers) > 150
    for figure, counts in expected.items():
        assert +Counter({name: getattr(d, figure) for name, d in drivers.items()}) == counts, figure
    for name, line in drivers.items():
        points = sum(float(each["points"]) for each in published if each["name"] == name)
        assert line.points == pytest.approx(points, abs=0.01), name

    teams = {line.who.name: line for line in hall.tables[Role.TEAM]}
    for figure, counts in counted(rows, "team").items():
        assert +Counter({name: getattr(t, figure) for name, t in teams.items()}) == counts, figure

    runs = {name: longest_run_of_wins(rows, name) for name in expected["wins"]}
    holders = hall.records[Role.DRIVER]["wins_in_a_row"]
    assert {m.who.name: m.figure for m in holders} == {
        name: run for name, run in runs.items() if run == max(runs.values())
    }

    places = defaultdict(dict)
    for row in rows:
        if row["year"] == "2021" and row["status"] in STARTED:
            places[row["driver"]][row["round"]] = int(row["position"] or 99)
    own = places["Max Verstappen"]
    duels = careers.rivals(drivers["Max Verstappen"].who)
    assert len(duels) == len(places) - 1
    for duel in duels:
        pairs = [(own[n], place) for n, place in places[duel.rival.name].items() if n in own]
        assert (duel.races, duel.ahead, duel.behind) == (
            len(pairs),
            sum(one < other for one, other in pairs),
            sum(one > other for one, other in pairs),
        )
