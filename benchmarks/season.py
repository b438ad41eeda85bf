"""Times scoring, importing and reading one season: `make benchmarks`.

It works in a temporary folder, against a real `pitboard serve`, and exits 1 on a missed target.
"""

import http.client
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, count

import django

from league.scoring import read_scoring, score
from league.sheets.books import open_book
from league.sheets.reading import read_season

ROUNDS, DRIVERS = 24, 20
SCORING = {
    "points": [25, 18, 15, 12, 10, 8, 6, 4, 2, 1],
    "pole_points": 1,
    "fastest_lap_points": 1,
    "drop_worst": 2,
    "multipliers": {"12": 0.5},
}
Figure = tuple[str, float, float | None]


def results_file(rounds: int, drivers: int) -> bytes:
    dice = random.Random(1)
    lines = ["round,event,driver,team,position,status,grid,pole,fastest_lap"]
    for number in range(1, rounds + 1):
        grid = dice.sample(range(drivers), drivers)
        for place, car in enumerate(dice.sample(grid, drivers), start=1):
            status = "retired" if place > 0.85 * drivers else "finished"
            marks = f"{'yes' * (car == grid[0])},{'yes' * (place == 3)}"
            names = f"Circuit {number},Driver {car},Team {car // 2}"
            lines.append(f"{number},{names},{place},{status},{grid.index(car) + 1},{marks}")
    return "\n".join(lines).encode()


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def scaling(
    name: str, job: Callable[[bytes], Callable[[], object]], runs: int, target: float
) -> Iterator[Figure]:
    """The sizes take turns, so that a busy moment on the machine falls on all of them."""
    sizes = ((ROUNDS, DRIVERS), (ROUNDS, 10 * DRIVERS), (5 * ROUNDS, 2 * DRIVERS))
    jobs = [job(results_file(*size)) for size in sizes]
    times = [[milliseconds(work) for work in jobs] for _ in range(runs)]
    base, *larger = map(statistics.median, zip(*times, strict=True))
    yield f"{name}, {ROUNDS} rounds of {DRIVERS} drivers (ms)", base, target
    for (rounds, drivers), taken in zip(sizes[1:], larger, strict=True):
        yield f"  {rounds} rounds of {drivers} drivers (times as long)", taken / base, 12


@contextmanager
def server() -> Iterator[http.client.HTTPConnection]:
    command = [sys.executable, "manage.py", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r":(\d+)/", process.stdout.readline())[1]
            yield http.client.HTTPConnection("127.0.0.1", int(port))
        finally:
            process.terminate()


def read(content: bytes) -> list:
    return read_season(open_book("results.csv", content, {}), {})


def measure_scoring() -> Iterator[Figure]:
    def job(content: bytes) -> Callable[[], object]:
        rows, scoring = read(content)[0].rows, read_scoring(SCORING)
        return lambda: score(rows, scoring)

    return scaling("Score", job, runs=101, target=10)


def measure_site() -> Iterator[Figure]:
    django.setup()
    # Imported here, once Django has been pointed at the temporary folder.
    from django.core.management import call_command

    from league.actors import Actor, ActorKind
    from league.models import Driver, Season
    from league.services import importing, leagues, people, seasons
    from league.services.standings import store_standings
    from league.tasks import sweep

    call_command("migrate", verbosity=0)
    actor, scoring, serial = Actor(ActorKind.COMMAND, "benchmark"), read_scoring(SCORING), count()

    def load(content: bytes) -> Season:
        league = leagues.create_league(name=f"League {next(serial)}", actor=actor)
        season = seasons.create_season(league=league, name="One", actor=actor)
        importing.import_season(season=season, sheets=read(content), scoring=scoring, actor=actor)
        return season

    yield from scaling("Import", lambda content: lambda: load(content), runs=5, target=1000)

    season = load(results_file(ROUNDS, DRIVERS))
    driver = Driver.objects.get(league=season.league, name="Driver 0")
    sweep()
    with server() as connection:

        def get(path: str) -> None:
            connection.request("GET", path)
            if driver.name not in connection.getresponse().read().decode():
                sys.exit(f"{path} was stale.")

        def after_a_change(path: str, *, stored: bool) -> float:
            people.update(named=driver, name=f"Renamed {next(serial)}.", actor=actor)
            if stored:
                store_standings(season=Season.objects.get(pk=season.pk))
            return milliseconds(lambda: get(path))

        api = f"/api/v1/leagues/{season.league.slug}/seasons/{season.slug}/standings/"
        for name, path in (("Standings page", season.get_absolute_url()), ("API reply", api)):
            early = [after_a_change(path, stored=False) for _ in range(31)]
            first = [after_a_change(path, stored=True) for _ in range(31)]
            again = [milliseconds(lambda path=path: get(path)) for _ in range(201)]
            yield f"{name} (ms)", statistics.median(again), 25
            yield "  first read after a change (ms)", statistics.median(first), 25
            yield "  read before the job has run (ms)", statistics.median(early), None


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"PITBOARD_DATA": folder, "DJANGO_SETTINGS_MODULE": "pitboard.settings"}
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        missed = False
        for name, figure, target in chain(measure_scoring(), measure_site()):
            over = target is not None and figure > target
            missed |= over
            print(f"{name:<50}{figure:>8.1f}   target {target or '-':<5}{'MISSED' * over}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
