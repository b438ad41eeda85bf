"""In 0.1.0 a lap took its car from its driver, and a grid took its times from the laps."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from clubsite.archives.schema import schema_after
from clubsite.archives.staging import scratch_database
from engine.rules import PROUT, write_rules
from league.models import Heat, Round
from qualifying.queries.night import Night
from qualifying.rules.places import because
from qualifying.wording import explain

RULED = {"author": "kim", "reason": "A cat"}
# Driver, total and reasons. Dev's time was corrected after the start, from 1:20.00.
GRID = [
    ("Ana", 15, [because("quicker", hundredths=50)]),
    ("Bo", 15, [because("slower", hundredths=50)]),
    ("Cleo", 16, [because("quicker", hundredths=1000)]),
    ("Dev", 16, [because("slower", hundredths=1000)]),
    (
        "Eve",
        19,
        [because("behind_best", gap=4), because("reinstated", **RULED), because("void", **RULED)],
    ),
    ("Fay", None, [because("late")]),
]
LAPS = [
    ("Ana", {"rolls": 15, "time": 9000}),
    ("Bo", {"rolls": 15, "time": 9050}),
    ("Cleo", {"rolls": 16, "time": 7000}),
    ("Dev", {"rolls": 16, "time": 7100}),
    ("Eve", {"rolls": 15, "overshot": 2, "ruled": "reinstated"}),
    ("Eve", {"rolls": 15, "overshot": 2, "ruled": "void", "void_tyres": "hard", "void_engine": 4}),
]


@pytest.mark.slow
def test_a_night_keeps_its_grid_its_cars_and_only_the_times_that_agree_with_its_reasons(db):
    old = schema_after([("league", "0009_web_races"), ("qualifying", "0003_web_races")])
    make = {
        name.split(".")[1]: each.model._base_manager.create for name, each in old.tables.items()
    }
    with scratch_database(old):
        league, now = make["league"](name="Club", slug="club"), timezone.now()
        season = make["season"](league=league, name="2026", slug="2026")
        heat = make["heat"](round=make["round"](season=season, number=1))
        session = make["session"](
            heat=heat, rules=write_rules(PROUT), order_fixed=True, grid_set_at=now, started_at=now
        )
        runners = {}
        for position, (name, total, why) in enumerate(GRID, start=1):
            car = {"tyres": "soft", "engine": 5} if name == "Eve" else {}
            driver = make["driver"](league=league, name=name)
            runners[name] = make["runner"](session=session, driver=driver, slot=position, **car)
            make["gridslot"](
                session=session, runner=runners[name], position=position, total=total, reasons=why
            )
        make["override"](runner=runners["Fay"], order="grid")
        for run, (name, figures) in enumerate(LAPS, start=1):
            make["lap"](runner=runners[name], run=run, **figures)
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

        night = Night(Heat.main(Round.objects.get()))
        assert [(line.runner.driver.name, line.total, line.time) for line in night.grid] == [
            *(("Ana", 15, 9000), ("Bo", 15, 9050), ("Cleo", 16, None), ("Dev", 16, None)),
            *(("Eve", 19, None), ("Fay", None, None)),
        ]
        assert explain(night.grid[4].reasons).endswith("total; lap reinstated by kim: A cat")
        assert [(e.lap.tyres, e.lap.engine, e.total) for e in night.laps[4:]] == [
            *(("soft", 5, 19), ("hard", 4, None))
        ]
        assert [runner.driver.name for runner in night.owed_a_lap] == ["Fay"]
