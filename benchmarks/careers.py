"""Times the pages of records in a league of twenty seasons: `make benchmarks`.

Requests go through Django's test client, in a temporary folder, and the time is the processor's.
"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable

import django

from benchmarks.season import DRIVERS, ROUNDS, SCORING, read, results_file
from league.scoring import read_scoring

SEASONS, RUNS = 20, 7


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def measure() -> None:
    django.setup()
    # Imported here, once Django has been pointed at the temporary folder.
    from django.core.management import call_command
    from django.test import Client

    from league.actors import Actor, ActorKind
    from league.services import entries, importing, leagues, people, seasons
    from league.sheets.lists import Signup

    call_command("migrate", verbosity=0)
    actor, scoring = Actor(ActorKind.COMMAND, "benchmark"), read_scoring(SCORING)
    league = leagues.create_league(name="Archive", actor=actor)
    signups = [
        Signup(f"Player {n}", f"Team {n}", (f"Driver {2 * n}", f"Driver {2 * n + 1}"))
        for n in range(DRIVERS // 2)
    ]
    sheets = read(results_file(ROUNDS, DRIVERS))
    for year in range(2000, 2000 + SEASONS):
        season = seasons.create_season(league=league, name=str(year), actor=actor)
        entries.sign_up(season=season, signups=signups, actor=actor)
        importing.import_season(season=season, sheets=sheets, scoring=scoring, actor=actor)
        seasons.close_season(season=season, actor=actor)
    client, (driver, rival) = Client(SERVER_NAME="localhost"), league.drivers.all()[:2]

    def get(path: str) -> float:
        def work() -> None:
            assert driver.name in client.get(path).text, f"{path} was stale."

        return milliseconds(work)

    def after_a_change(path: str) -> float:
        people.update(named=driver, name=f"{driver.name}.", actor=actor)
        return get(path)

    pair = f"first={driver.public_id}&second={rival.public_id}"
    print(
        f"{SEASONS} seasons of {ROUNDS} rounds and {DRIVERS} drivers: first after a change, again"
    )
    for name, path in (
        ("Hall of fame", "/archive/records/"),
        ("A driver's page", driver.get_absolute_url()),
        ("Head to head", f"/archive/records/head-to-head/?{pair}"),
        ("A career in the API", f"/api/v1/leagues/archive/drivers/{driver.public_id}/"),
    ):
        first = statistics.median(after_a_change(path) for _ in range(RUNS))
        again = statistics.median(get(path) for _ in range(RUNS))
        print(f"{name + ' (ms)':<50}{first:>8.0f}{again:>8.0f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"PITBOARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "pitboard.settings"}
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        measure()


if __name__ == "__main__":
    main()
