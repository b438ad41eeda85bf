"""Entries of 0.1.0 could overlap, and the one that started later won."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from clubsite.archives.schema import schema_after
from clubsite.archives.staging import scratch_database
from league.models import Season
from league.queries.line_ups import line_up

# Driver, team, first round, last round and reserve, in the order in which they were made.
ENTRIES = [
    ("Ana", "Comet", 2, 2, False),
    ("Bo", "Comet", 1, None, False),
    ("Cleo", "Heron", 1, 2, False),
    ("Bo", "Heron", 3, 3, False),
    ("Cleo", "Comet", 3, 6, False),
    ("Cleo", "Heron", 7, None, False),
    ("Eve", "Heron", 2, 3, True),
    ("Ana", "Heron", 2, None, False),
]


@pytest.mark.slow
def test_every_round_keeps_its_line_up_and_the_drivers_their_order(db):
    old = schema_after([("league", "0009_web_races")])
    make = {name[7:]: table.model._base_manager.create for name, table in old.tables.items()}
    with scratch_database(old):
        league = make["league"](name="Club", slug="club")
        season = make["season"](league=league, name="2026", slug="2026")
        for number in range(1, 5):
            make["round"](season=season, number=number)
        named = {name: make["team"](league=league, name=name) for name in ("Comet", "Heron")}
        named |= {n: make["driver"](league=league, name=n) for n in ("Ana", "Bo", "Cleo", "Eve")}
        ids = [
            make["entry"](
                season=season,
                driver=named[driver],
                team=named[team],
                first_round=first,
                last_round=last,
                reserve=reserve,
            ).public_id
            for driver, team, first, last, reserve in ENTRIES
        ]
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes("league"))

        season = Season.objects.get()
        assert [
            " ".join(f"{entry.driver}@{entry.team}" for entry in line_up(round_))
            for round_ in season.rounds.all()
        ] == [
            "Bo@Comet Cleo@Heron",
            "Ana@Heron Bo@Comet Cleo@Heron Eve@Heron",
            "Ana@Heron Bo@Heron Cleo@Comet Eve@Heron",
            "Ana@Heron Bo@Comet Cleo@Comet",
        ]
        assert season.entries.get(public_id=ids[5]).first_round == 7
        temporary = season.entries.filter(temporary=True).values_list("public_id", flat=True)
        assert list(temporary) == [ids[3], ids[6]]
