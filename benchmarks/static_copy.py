"""Times the static copy of a long history, and a page that is read while it is being made.

It works in a temporary folder, against a real `pitboard serve`.
"""

import http.client
import os
import statistics
import sys
import tempfile
import time

import django

from benchmarks.season import SCORING, milliseconds, read, results_file, server
from league.scoring import read_scoring

SEASONS, ROUNDS, DRIVERS = 20, 16, 20


def visit(connection: http.client.HTTPConnection, path: str) -> float:
    def get() -> None:
        connection.request("GET", path)
        if "Driver 0" not in connection.getresponse().read().decode():
            sys.exit(f"{path} has no standings.")

    time.sleep(0.1)
    return milliseconds(get)


def measure() -> None:
    django.setup()
    # Imported here, once Django has been pointed at the temporary folder.
    from django.core.management import call_command

    from clubsite.website.copying.services import order_copy
    from clubsite.website.models import SiteCopy
    from league.actors import Actor, ActorKind
    from league.services import importing, leagues, seasons
    from league.tasks import sweep

    call_command("migrate", verbosity=0)
    actor, scoring = Actor(ActorKind.COMMAND, "benchmark"), read_scoring(SCORING)
    league = leagues.create_league(name="League", actor=actor)
    sheets = read(results_file(ROUNDS, DRIVERS))
    for year in range(2000, 2000 + SEASONS):
        season = seasons.create_season(league=league, name=str(year), actor=actor)
        importing.import_season(season=season, sheets=sheets, scoring=scoring, actor=actor)
    sweep()
    with server() as connection:
        path = season.get_absolute_url()
        idle, busy = [visit(connection, path) for _ in range(31)], []
        start = time.perf_counter()
        order_copy(league=league)
        while SiteCopy.objects.exclude(due_at=None).exists():
            busy.append(visit(connection, path))
        seconds, copy = time.perf_counter() - start, SiteCopy.objects.get()
    if not copy.made_at:
        sys.exit(f"The copy failed. {copy.error}")
    print(f"{SEASONS} seasons of {ROUNDS} rounds and {DRIVERS} drivers")
    print(f"  {copy.files} files, {len(copy.archive) / 1e6:.1f} MB zipped, in {seconds:.0f} s")
    for name, times in (("before", idle), ("meanwhile", busy)):
        print(f"  Standings page {name}: {statistics.median(times):.1f} ms in the median")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"PITBOARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "pitboard.settings"}
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        measure()


if __name__ == "__main__":
    main()
