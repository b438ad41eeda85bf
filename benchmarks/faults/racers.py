"""Players who race on the web through the API, and note each turn and each roll that they saw."""

import json
import threading
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from benchmarks.faults.clients import Caller, Refused

CIRCUIT = "Paddock"


@dataclass
class Seen:
    """What the server said, of one race."""

    hash: str
    # By the turn: the option that was acknowledged, and the car with its roll.
    options: dict[int, str] = field(default_factory=dict)
    rolls: dict[int, tuple[str, int]] = field(default_factory=dict)
    # Where each of the players' cars was sent, in qualifying and in the race.
    moves: dict[str, list[str]] = field(default_factory=dict)
    events: list[dict[str, Any]] = field(default_factory=list)


class Racers(Caller):
    """Two players and a bot, in friendly after friendly. Bots finish the one that is left."""

    pause = 0.05

    def __init__(self, port: int, league: str, token: str, links: dict[str, str]) -> None:
        super().__init__(port, league, token)
        self.links, self.races, self.under_way = links, dict[str, Seen](), threading.Event()

    def work(self) -> None:
        for number in count():
            if self.stopping.is_set():
                return
            self.open(grid=("d20", "timed_lap")[number % 2])
            while not self.stopping.is_set() and (scene := self.look())["stage"] != "done":
                self._play(scene)
            self.leave_to_bots()

    def open(self, **options: object) -> None:
        friendly = {"circuit": CIRCUIT, "players": list(self.links), "bots": 1, "laps": 1}
        address = f"/api/v1/leagues/{self.league}/friendlies/"
        scene = json.loads(self.request("POST", address, friendly | options))
        self.race, self.cars = scene["id"], {car["id"]: car for car in scene["cars"]}
        self.seen = self.races[self.race] = Seen(scene["hash"])

    def call(self, player: str | None, method: str, path: str, body: object = None) -> Any:
        own = {"Authorization": f"Bearer {self.links[player]}"} if player else {}
        return json.loads(self.request(method, f"/api/v1/races/{self.race}/{path}", body, **own))

    def look(self, player: str | None = None) -> Any:
        scene = self._noted(self.call(player, "GET", ""))
        if scene["events"] > len(events := self.seen.events):
            page = self.call(None, "GET", f"events/?since={len(events) + 1}")
            events += [each["event"] for each in page["results"]]
        return scene

    def leave_to_bots(self) -> None:
        for key, car in self.cars.items():
            try:
                if car["player"]:
                    self.call(car["name"], "PUT", f"cars/{key}/bot/")
            except Refused as refusal:
                if refusal.code != "race_over":
                    raise

    def _play(self, scene: Any) -> None:
        """For whoever is to play, for as long as the turn stays with them."""
        if asked := [each for each in scene["decisions"] if each["by"] == "player"]:
            player = self.cars[asked[0]["car"]]["name"]
            scene = self.look(player)
            while due := next((each for each in scene["decisions"] if each["own"]), None):
                scene = self._answer(player, due)
                # The start may come before the reply, and a sleeper must not play on.
                if due["kind"] == "tyres":
                    return

    def _answer(self, player: str, due: Any) -> Any:
        option, unanswered = due["options"][0], self.counts["unanswered"]
        answer = {"turn": due["turn"], "option": option["id"], "confirm": True}
        try:
            scene = self._noted(self.call(player, "POST", "decisions/", answer))
        except Refused as refusal:
            # An attempt that got no answer may have been carried out.
            if refusal.code != "already_played" or unanswered == self.counts["unanswered"]:
                raise
            self.counts["played already"] += 1
            scene = self.look(player)
        self.counts["turns"] += 1
        self.seen.options[due["turn"]] = option["id"]
        if "move" in option:
            self.seen.moves.setdefault(due["car"], []).append(option["move"]["cell"])
            self.under_way.set()
        return scene

    def _noted(self, scene: Any) -> Any:
        for each in scene["decisions"]:
            if each["how"] == "roll" and each["by"] == "player":
                roll = each["car"], each["cells"]
                if self.seen.rolls.setdefault(each["turn"], roll) != roll:
                    self.faults.append(f"{self.race}: turn {each['turn']} was rolled again")
        return scene


class Sleeper(Racers):
    """Never plays once the race has started, so that a kill finds a clock running."""

    pause = 0.2

    def work(self) -> None:
        while not self.stopping.is_set():
            self.open(grid="d20")
            while (scene := self.look())["stage"] != "racing":
                self._play(scene)
            self.call(None, "PATCH", "timing/", {"turn_seconds": 10})
            self.under_way.set()
            self._sleep()
            self.leave_to_bots()

    def _sleep(self) -> None:
        """To the flag. Once the run is over, only until the turn at hand has timed out."""
        latest = None
        while (scene := self.look())["stage"] != "done":
            for turn in (each["turn"] for each in scene["decisions"] if each["deadline"]):
                if self.stopping.is_set() and latest not in (None, turn):
                    return
                latest = turn
