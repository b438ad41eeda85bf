"""Clubs that run round after round through the API, and note each write that was acknowledged."""

import datetime as dt
import http.client
import json
import random
import threading
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any

TEAMS = {"Comet": ("Ana", "Bo"), "Heron": ("Cleo", "Dev"), "Otter": ("Eve", "Fay")}
DRIVERS = [driver for pair in TEAMS.values() for driver in pair]
ROUNDS_A_SEASON = 12


@dataclass
class Night:
    """What the server said yes to, of one round."""

    season: str
    stands: dict[int, int] = field(default_factory=dict)
    rolls: dict[str, int] = field(default_factory=dict)
    grid_set: bool = False
    orders: list[list[str]] = field(default_factory=list)
    # Its pit choice was scheduled, for a job to open.
    scheduled: bool = False


class Refused(Exception):
    def __init__(self, request: str, status: int, content: bytes) -> None:
        super().__init__(f"{request}: {status} {content[:200]!r}")
        self.code = json.loads(content)["code"] if status == 409 else None


class Caller(threading.Thread):
    # Leaves the processor some room for the processes that are starting again.
    pause = 0.15

    def __init__(self, port: int, league: str, token: str) -> None:
        super().__init__(daemon=True)
        self.port, self.league, self.token = port, league, token
        self.dice, self.stopping = random.Random(league), threading.Event()
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []

    def run(self) -> None:
        try:
            self.work()
        except Exception as error:  # noqa: BLE001
            self.faults.append(f"{self.league}: {error!r}")

    def work(self) -> None:
        raise NotImplementedError

    def request(self, method: str, path: str, body: object = None, **more: str) -> bytes:
        """Sent again, under the same key, until it is answered."""
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": str(uuid.uuid4()), **more}
        while True:
            link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
            try:
                link.request(method, path, body and json.dumps(body), headers)
                reply = link.getresponse()
                content = reply.read()
            except (OSError, http.client.HTTPException):
                reply = None
            finally:
                link.close()
            time.sleep(self.pause)
            if reply and reply.status < 500:
                break
            self.counts["unanswered"] += 1
        if reply.status >= 300:
            raise Refused(f"{method} {path}", reply.status, content)
        self.counts["reads" if method == "GET" else "writes"] += 1
        self.counts["replayed"] += bool(reply.getheader("Idempotent-Replayed"))
        return content


class Client(Caller):
    def __init__(self, port: int, league: str, token: str) -> None:
        super().__init__(port, league, token)
        self.nights: dict[str, Night] = {}

    def work(self) -> None:
        for number in count():
            if self.stopping.is_set():
                return
            if number % ROUNDS_A_SEASON == 0:
                self.season = self._new_season(number)
            self._run_round(self.season, f"Night {number}")

    def call(self, method: str, path: str, body: object = None, **more: str) -> Any:
        address = f"/api/v1/leagues/{self.league}/seasons/{path}"
        return json.loads(self.request(method, address, body, **more))

    def _new_season(self, number: int) -> str:
        season = self.call("POST", "", {"name": f"From night {number}"})["slug"]
        players = [{"player": f"Of {t}", "team": t, "drivers": pair} for t, pair in TEAMS.items()]
        self.call("POST", f"{season}/sign-ups/", {"players": players})
        return str(season)

    def _run_round(self, season: str, name: str) -> None:
        public_id = self.call("POST", f"{season}/rounds/", {"name": name})["id"]
        night = self.nights[public_id] = Night(season)
        at = f"{season}/rounds/{public_id}/"
        if len(self.nights) % 4 == 0:
            soon = dt.datetime.now(dt.UTC) + dt.timedelta(seconds=5)
            plan = {"stands": 5, "window_hours": 24, "opens_at": soon.isoformat()}
            self.call("PUT", f"{at}pits/", plan)
            night.scheduled = True
            return
        self.call("PUT", f"{at}pits/", {"stands": 5})
        for turn, stand in enumerate(self.dice.sample(range(1, 6), len(TEAMS)), start=1):
            self.call("POST", f"{at}pits/picks/", {"turn": turn, "stand": stand})
            night.stands[turn] = stand
        for driver, rolls in zip(DRIVERS, self.dice.sample(range(12, 25), 6), strict=True):
            self.call("POST", f"{at}qualifying/laps/", {"driver": driver, "rolls": rolls})
            night.rolls[driver] = rolls
        self.call("POST", f"{at}grid/set/")
        night.grid_set = True
        order = self.dice.sample(DRIVERS, len(DRIVERS))
        for version in (order, order[::-1]):
            result = {"results": [{"driver": driver} for driver in version], "reason": "Recount"}
            self.call("POST", f"{at}result/publish/", result, **{"If-Match": "*"})
            night.orders.append(version)
            self._read_back(season, version[0])

    def _read_back(self, season: str, winner: str) -> None:
        self.request("GET", f"/{self.league}/{season}/")
        lines = self.call("GET", f"{season}/standings/")["drivers"]
        if next(line for line in lines if line["name"] == winner)["results"][-1]["place"] != 1:
            self.faults.append(f"{self.league}: stale standings in {season}")


class Receiver(ThreadingHTTPServer):
    """Takes the leagues' webhooks."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received: dict[str, Any] = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *arguments: object) -> None:
        """A sender that was killed in mid-message."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received[self.headers["webhook-id"]] = message
        self.send_response(204)
        self.end_headers()

    def log_message(self, *arguments: object) -> None:
        pass
