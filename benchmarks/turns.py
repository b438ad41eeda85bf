"""Times each decision of a league round on the web, over loopback to a real `pitboard serve`.

Three people and seven bots qualify and race. The same round is run through the API, and then
through the page. It exits 1 if the 95th percentile of any stretch misses the target.
"""

import argparse
import http.client
import json
import statistics
import sys
import threading
import time
from collections import defaultdict
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from unittest import mock
from urllib.parse import urlencode

from benchmarks.stack import join, stack, start
from tests.servers import wait_for

if TYPE_CHECKING:
    from races.web.models import Decision, WebRace

TARGET = 50
PEOPLE, BOTS = 3, 7
# How often a watcher asks, as the page's script does.
POLL = 1.0
# The same dice each time, with which people are still racing on the last lap.
SECRET = "one"


class Client:
    """One kept connection, and the way in which decisions and polls are sent over it."""

    name: str

    def __init__(self, port: int, web: "WebRace") -> None:
        self.link = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.race, self.league = web.race.public_id, web.race.league.slug

    def send(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> Any:
        began = time.perf_counter()
        self.link.request(method, path, body, headers)
        reply = self.link.getresponse()
        content = reply.read()
        reply.milliseconds = 1000 * (time.perf_counter() - began)
        if reply.status not in (200, 304):
            sys.exit(f"{self.name}: {reply.status} {content[:300]!r}")
        return reply

    def decide(self, secret: str, turn: int, option: str) -> Any:
        raise NotImplementedError

    def poll(self, etag: str) -> Any:
        raise NotImplementedError


class Api(Client):
    name = "The API"

    def decide(self, secret: str, turn: int, option: str) -> Any:
        body = json.dumps({"turn": turn, "option": option or "suggested", "confirm": True})
        headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
        return self.send("POST", f"/api/v1/races/{self.race}/decisions/", body, headers)

    def poll(self, etag: str) -> Any:
        return self.send("GET", f"/api/v1/races/{self.race}/", None, {"If-None-Match": etag})


class PageClient(Client):
    name = "The page"

    def decide(self, secret: str, turn: int, option: str) -> Any:
        body = urlencode({"turn": turn, "option": option, "confirmed": "on"})
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", f"/link/{secret}/races/{self.race}/?news", body, headers)

    def poll(self, etag: str) -> Any:
        path = f"/{self.league}/races/{self.race}/live/?news"
        return self.send("GET", path, None, {"If-None-Match": etag})


class Watcher(threading.Thread):
    def __init__(self, door: Client) -> None:
        super().__init__(daemon=True)
        self.door, self.stopping = door, threading.Event()
        # When each poll was sent, and when its reply had been read.
        self.polls: list[tuple[float, float]] = []

    def run(self) -> None:
        etag, is_last = "", False
        while not is_last:
            is_last = self.stopping.wait(POLL)
            sent = time.perf_counter()
            etag = self.door.poll(etag).headers["ETag"]
            self.polls.append((sent, time.perf_counter()))

    def delay(self, sent: float, answered: float) -> float:
        """Up to the reply of the first poll that is sure to show a move."""
        return 1000 * (next(read for asked, read in self.polls if asked >= answered) - sent)


def open_round(name: str, circuit: str, laps: int) -> "WebRace":
    from league.actors import Actor, ActorKind
    from league.models import Heat
    from league.services import entries, leagues, rounds, seasons
    from league.sheets.lists import read_signups
    from races.circuits import find_board
    from races.web.services import opening

    actor = Actor(ActorKind.COMMAND, "benchmark")
    league = leagues.create_league(name=name, actor=actor)
    leagues.update_league(league=league, races_on_web=True, actor=actor)
    season = seasons.create_season(league=league, name="One", actor=actor)
    lines = (f"Player {n}, Team {n}, Driver {n}" for n in range(PEOPLE + BOTS))
    entries.sign_up(season=season, signups=read_signups("\n".join(lines)), actor=actor)
    with mock.patch.object(opening, "new_secret", return_value=SECRET):
        return opening.open_round(
            heat=Heat.main(rounds.add_round(season=season, name=circuit, laps=laps, actor=actor)),
            board=find_board(circuit),
            timing=opening.Timing(turn_seconds=600),
            bots_for=list(league.drivers.order_by("name")[PEOPLE:]),
            actor=actor,
        )


def wait_for_a_person(web: "WebRace") -> "Decision | None":
    """From the database, so that waiting costs the server nothing. None after the flag."""
    from races.web.queries import ticking, under_way

    asked = ticking().filter(web=web, by="player")
    while not asked.exists():
        if not under_way().filter(pk=web.pk, paused_at=None).exists():
            return None
        time.sleep(0.05)
    return min(asked.select_related("seat__player__link"), key=lambda each: each.turn)


def play(web: "WebRace", door: Client, watcher: Watcher) -> dict[str, list[float]]:
    from league.models import Change
    from races.web.queries import web_races
    from races.web.services.stand_ins import bots_answer
    from races.web.track import RaceTrack

    owed = Change.objects.exclude(due_at=None)
    wait_for(lambda: not owed.exists(), "the jobs that setting the league up has caused")
    times, moves = defaultdict(list), []
    watcher.start()
    while decision := wait_for_a_person(web):
        web, stretch = web_races().get(pk=web.pk), "Cars and tyres"
        if web.race.stage == "qualifying":
            stretch = "Qualifying"
        elif web.race.stage == "racing":
            stretch = f"Lap {min(RaceTrack(web).game.due.car.laps + 1, web.laps)}"
        option, sent = bots_answer(web, decision).option, time.perf_counter()
        reply = door.decide(decision.seat.player.link.secret, decision.turn, option)
        times[stretch].append(reply.milliseconds)
        moves += [(sent, time.perf_counter())] * (decision.kind == "move")
    watcher.stopping.set()
    watcher.join()
    return times | {"A watcher sees a move": [watcher.delay(*move) for move in moves]}


def bots_rounds(web: "WebRace") -> list[float]:
    """For each round of turns with all the bots in it, the time that was spent on theirs."""
    starts = web.race.events.filter(event__event="round_began").values_list("number", flat=True)
    starts, spent, bots = list(starts), defaultdict(float), defaultdict(set)
    for before, made in pairwise(web.decisions.all()):
        if made.by == "bot" and made.spell.startswith("turn:"):
            round_ = sum(number <= int(made.spell[5:]) for number in starts)
            spent[round_] += 1000 * (made.made_at - before.made_at).total_seconds()
            bots[round_].add(made.seat_id)
    return [taken for round_, taken in spent.items() if len(bots[round_]) == BOTS]


def unchanged_polls(door: Client) -> list[float]:
    """The result's publishing may still change the tag."""
    replies = [door.poll("")]
    for _ in range(200):
        replies.append(door.poll(replies[-1].headers["ETag"]))
    return [reply.milliseconds for reply in replies if reply.status == 304]


def report(name: str, times: list[float], target: int | None) -> bool:
    if len(times) < 2:
        print(f"  {name:<28}{len(times):>6}")
        return False
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures = "".join(f"{each:>9.1f}" for each in (statistics.median(times), p95, max(times)))
    missed = target is not None and p95 > target
    print(f"  {name:<28}{len(times):>6}{figures}{target or '-':>8}{'  MISSED' * missed}")
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--circuit", default="harbour")
    parser.add_argument("--laps", type=int, default=3)
    options, missed = parser.parse_args(), False
    targets = {"Cars and tyres": None, "A watcher sees a move": 2_000}
    with stack(full=False) as site:
        join(site)
        start(site)
        for kind in (Api, PageClient):
            web = open_round(kind.name, options.circuit, options.laps)
            door = kind(site.port, web)
            times = play(web, door, Watcher(kind(site.port, web)))
            web.race.refresh_from_db()
            if web.race.stage != "done":
                sys.exit(f"The race stopped in {web.race.stage}: {web.race.error}")
            print(f"{kind.name + ' (ms)':<30} times   median      p95    worst  target")
            for name, taken in times.items():
                missed |= report(name, taken, targets.get(name, TARGET))
            report("Seven bots play a turn each", bots_rounds(web), None)
            report("A poll that is 304", unchanged_polls(door), None)
    sys.exit(missed)


if __name__ == "__main__":
    main()
