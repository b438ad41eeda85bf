"""Reads the standings with wrk, from a database of 100 leagues, while results are published.

`python -m benchmarks.load full` or `embedded`. It exits 1 on a missed target.
"""

import argparse
import http.client
import json
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from benchmarks.stack import Stack, join, stack, start
from tests.servers import ROOT

LEAGUES, SEASONS = 100, 20
CONNECTIONS, SECONDS, TURNS = 8, 5, 3
PATHS = {"page": "/{}/{}/", "API": "/api/v1/leagues/{}/seasons/{}/standings/"}
_MILLISECONDS = {"us": 0.001, "ms": 1, "s": 1000}


@dataclass(frozen=True)
class Load:
    rate: float
    p99: float
    errors: int


def wrk(site: Stack, path: str, seconds: int = SECONDS) -> Load:
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--latency"]
    address = f"http://127.0.0.1:{site.port}{path}"
    text = subprocess.run([*command, address], capture_output=True, text=True, check=True).stdout
    p99 = re.search(r"99%\s+([\d.]+)(\w+)", text)
    failed = re.findall(
        r"\d+(?=,|$)", "\n".join(re.findall(r"(?:errors|responses):.*", text)), re.MULTILINE
    )
    return Load(
        float(re.search(r"Requests/sec:\s+([\d.]+)", text)[1]),
        float(p99[1]) * _MILLISECONDS[p99[2]],
        sum(map(int, failed)),
    )


class Visitor:
    def __init__(self, site: Stack, league: str, season: str, token: str) -> None:
        self.port, self.token = site.port, token
        self.paths = {name: path.format(league, season) for name, path in PATHS.items()}
        self.season = self.paths["API"].removesuffix("standings/")
        self.link = http.client.HTTPConnection("127.0.0.1", site.port)
        self.published = self.stale = 0
        self.serial = count()

    def ask(self, method: str, path: str, body: object = None) -> bytes:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        sent = (json.dumps(body), headers | {"If-Match": "*"}) if body else ()
        self.link.request(method, path, *sent)
        reply = self.link.getresponse()
        content = reply.read()
        if reply.status >= 300:
            sys.exit(f"{method} {path}: {reply.status} {content[:200]!r}")
        return content

    def prepare(self) -> None:
        self.link.close()
        self.round = json.loads(self.ask("GET", f"{self.season}rounds/"))["results"][0]["id"]
        self.leader = json.loads(self.ask("GET", self.paths["API"]))["drivers"][0]["name"]

    def publish(self) -> str:
        """Corrects a result, and gives the leader's new points, which no earlier reply had."""
        row = {"driver": self.leader, "given_points": 500 + next(self.serial)}
        path = f"{self.season}rounds/{self.round}/result/publish/"
        self.ask("POST", path, {"results": [row], "reason": "Recount"})
        self.published += 1
        return str(row["given_points"])

    def keep_publishing(self, stopping: threading.Event) -> None:
        self.link.close()
        while not stopping.wait(1):
            points = self.publish()
            first = json.loads(self.ask("GET", self.paths["API"]))["drivers"][0]["results"][0]
            self.stale += str(first["points"]) != points
            self.stale += f">{points}<".encode() not in self.ask("GET", self.paths["page"])

    def milliseconds(self, name: str, query: str = "") -> float:
        begun = time.perf_counter()
        self.ask("GET", self.paths[name] + query)
        return 1000 * (time.perf_counter() - begun)


def against_bare(site: Stack, visitor: Visitor) -> Iterator[tuple[str, bool]]:
    """The routes take turns, so that a busy moment on the machine falls on all of them."""
    stopping = threading.Event()
    publisher = threading.Thread(target=visitor.keep_publishing, args=[stopping])
    publisher.start()
    paths = {"bare view": "/bare", **visitor.paths}
    # A new process has templates to compile, which is not what is being measured.
    for path in visitor.paths.values():
        wrk(site, path, seconds=2)
    turns = [{name: wrk(site, path) for name, path in paths.items()} for _ in range(TURNS)]
    alive = publisher.is_alive()
    stopping.set()
    publisher.join()
    rates = {name: statistics.median(turn[name].rate for turn in turns) for name in paths}
    for name, rate in rates.items():
        p99, errors = max(t[name].p99 for t in turns), sum(t[name].errors for t in turns)
        share = rate / rates["bare view"]
        text = f"{name:<10}{rate:>6.0f} a second, {share:.2f} of bare, p99 {p99:.0f} ms"
        yield f"{text}, {errors} errors", share >= 1 / 3 and p99 < 100 and not errors
    text = (
        f"{visitor.published} results were published meanwhile, and {visitor.stale} replies stale"
    )
    yield text, alive and not visitor.stale


def against_demo(big: Visitor, small: Visitor) -> Iterator[tuple[str, bool]]:
    for visitor in (big, small):
        visitor.link.close()
    for how, query, times in (("kept", "", 1001), ("made afresh", "?fresh", 101)):
        for name in PATHS:
            pairs = [
                [each.milliseconds(name, query) for each in (big, small)] for _ in range(times)
            ]
            large, demo = map(statistics.median, zip(*pairs, strict=True))
            text = f"The demo's {name}, {how}: {large:.2f} ms in the big database, {demo:.2f} alone"
            yield f"{text} ({large / demo:.2f} times)", large <= 1.2 * demo


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", choices=("full", "embedded"))
    parser.add_argument("--leagues", type=int, default=LEAGUES)
    options = parser.parse_args()
    settings = {
        "DJANGO_SETTINGS_MODULE": "benchmarks.load.settings",
        "PYTHONPATH": str(ROOT),
        # Counted as ever, but wrk is one address.
        "PITBOARD_API_RATE": "100000000",
        "PITBOARD_BACKUPS_KEPT": "0",
    }
    full, missed = options.setup == "full", False
    with stack(full=full, **settings) as big, stack(full=full, **settings) as small:
        join(big)
        from benchmarks.load.history import fill

        league, season, token = fill(options.leagues, SEASONS)
        start(big)
        visitor = Visitor(big, league, season, token)
        visitor.prepare()
        figures = list(against_bare(big, visitor))
        small.manage("shell", "-v0", "-c", "from pitboard import demo; demo.load_once()")
        start(small)
        figures += against_demo(*(Visitor(each, "demo", "season-2", "") for each in (big, small)))
        for text, met in figures:
            missed |= not met
            print(text + "   MISSED" * (not met))
    sys.exit(missed)


if __name__ == "__main__":
    main()
