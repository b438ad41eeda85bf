"""Kills each part of a site while clubs use it, and checks that nothing was lost or doubled.

`python -m benchmarks.faults full` or `embedded`. It needs Linux, and exits 1 on any fault.
"""

import argparse
import os
import random
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psycopg
import redis

from benchmarks.faults.clients import Client, Receiver
from benchmarks.faults.racers import CIRCUIT, Racers, Sleeper
from benchmarks.stack import Process, Stack, join, stack, start
from tests.engine.boards import PADDOCK
from tests.servers import wait_for

CLUBS = 4
# The longest lease, a webhook's, and time to catch up.
PATIENCE = 240


class Saboteur:
    def __init__(self, site: Stack, clients: list[Client]) -> None:
        self.site, self.clients, self.dice = site, clients, random.Random(1)
        self.without_redis: Counter[str] = Counter()

    def counts(self) -> Counter[str]:
        return sum((client.counts.copy() for client in self.clients), Counter())

    def let_them_work(self, writes: int) -> None:
        """Until every club has got that many more through, and then to a moment by chance."""
        marks = [client.counts["writes"] + writes for client in self.clients]
        wait_for(
            lambda: all(
                client.counts["writes"] >= mark or not client.is_alive()
                for client, mark in zip(self.clients, marks, strict=True)
            ),
            "the clubs to get on",
            PATIENCE,
        )
        time.sleep(self.dice.random() / 3)

    def restart(self, process: Process) -> None:
        process.kill()
        process.start()
        process.wait()

    def worker(self, turn: int) -> None:
        """Frozen first, to be sure that it dies with a job's transaction open."""
        process = self.site.processes[f"worker-{1 + turn % 2}"]
        query = (
            "SELECT 1 FROM pg_stat_activity WHERE application_name = %s "
            "AND state = 'idle in transaction'"
        )
        with psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True) as database:

            def caught() -> bool:
                assert process.popen.poll() is None, f"{process.name} ended by itself"
                if not database.execute(query, [process.name]).fetchone():
                    return False
                process.popen.send_signal(signal.SIGSTOP)
                time.sleep(0.05)
                if database.execute(query, [process.name]).fetchone():
                    return True
                process.popen.send_signal(signal.SIGCONT)
                return False

            wait_for(caught, f"{process.name} to be in mid-job", PATIENCE)
        self.restart(process)

    def web(self, turn: int) -> None:
        """In turn: one process, which granian replaces, and granian with all of them."""
        process = self.site.processes["web"]
        if turn % 2:
            self.restart(process)
            return
        serving = [
            p for p in process.children() if len(list(Path(f"/proc/{p}/task").iterdir())) > 1
        ]
        os.kill(self.dice.choice(serving), signal.SIGKILL)

    def redis(self, turn: int) -> None:
        process = self.site.processes["redis"]
        with redis.Redis.from_url(self.site.env["REDIS_URL"]) as client:
            client.flushall()
        before = self.counts()
        process.kill()
        self.let_them_work(5)
        self.without_redis += self.counts() - before
        for client in self.clients:
            page = self.site.status(f"/{client.league}/{client.season}/")
            self.without_redis["reads" if page == 200 else "unanswered"] += 1
        self.without_redis["noticed"] += self.site.status("/readyz") == 503
        process.start()
        process.wait()

    def postgres(self, turn: int) -> None:
        self.restart(self.site.processes["postgres"])

    def beat(self, turn: int) -> None:
        self.restart(self.site.processes["beat"])

    def server(self, turn: int) -> None:
        self.restart(self.site.processes["serve"])


def clubs(site: Stack, receiver: Receiver) -> list[Client]:
    from clubsite.api.tokens import issue_token
    from clubsite.webhooks.services import add_webhook
    from league.actors import Actor, ActorKind
    from league.services.leagues import create_league, update_league

    actor, clients = Actor(ActorKind.COMMAND, "benchmark"), []
    for number in range(CLUBS):
        league = create_league(name=f"Club {number}", actor=actor)
        update_league(league=league, connects=True, actor=actor)
        url = f"http://127.0.0.1:{receiver.server_port}/"
        add_webhook(league=league, name="Receiver", url=url, topics=["results"], actor=actor)
        token = issue_token(league=league, name="Client", access="write", actor=actor)
        clients.append(Client(site.port, league.slug, token))
    return clients


def racers(site: Stack, kind: type[Racers], *names: str) -> Racers:
    from clubsite.api.tokens import issue_token
    from league.actors import Actor, ActorKind
    from league.models import Circuit, Player
    from league.services.leagues import create_league, update_league
    from league.services.links import issue_private_link
    from league.services.people import add

    actor, links = Actor(ActorKind.COMMAND, "benchmark"), {}
    league = create_league(name=f"Club of {names[0]}", actor=actor)
    update_league(league=league, connects=True, races_on_web=True, actor=actor)
    add(model=Circuit, league=league, name=CIRCUIT, board=PADDOCK, actor=actor)
    for name in names:
        player = add(model=Player, league=league, name=name, actor=actor)
        links[name] = issue_private_link(holder=player, actor=actor).secret
    token = issue_token(league=league, name="Client", access="write", actor=actor)
    return kind(site.port, league.slug, token, links)


def run(site: Stack, parts: list[str], kills: int) -> list[str]:
    join(site)
    from django.db import connection

    from benchmarks.faults import audit, race_audit

    receiver = Receiver()
    clients = clubs(site, receiver)
    players = [racers(site, Racers, "Pat", "Sam"), racers(site, Sleeper, "Rip")]
    connection.close()
    saboteur = Saboteur(site, clients)
    start(site)
    for client in players:
        client.start()
    wait_for(lambda: all(p.under_way.is_set() or p.faults for p in players), "the races", PATIENCE)
    for client in clients:
        client.start()
    for turn in range(kills):
        for part in parts:
            saboteur.let_them_work(3)
            kill: Callable[[int], None] = getattr(saboteur, part)
            kill(turn)
    for client in (*players, *clients):
        client.stopping.set()
    for client in clients:
        client.join()
    for client in players:
        client.join(PATIENCE)
    stopped = time.monotonic()
    with suppress(AssertionError):
        wait_for(lambda: time.sleep(0.5) or not audit.owed(), "the jobs", PATIENCE)
    counts, down = saboteur.counts(), saboteur.without_redis
    print(f"Killed {kills} times each: {', '.join(parts)}")
    print(f"{counts['writes']} writes were acknowledged, {counts['replayed']} from their receipts")
    print(f"{counts['unanswered']} requests got no answer, or a 5xx, and were sent again")
    print(f"All owed jobs were waited for, for {time.monotonic() - stopped:.0f} s")
    turns = sum((each.counts for each in players), Counter())
    print(
        f"{turns['turns']} decisions were acknowledged in {sum(len(p.races) for p in players)} "
        f"races, {turns['played already']} as already played. Bots made "
        f"{race_audit.played_by('bot')}, and {race_audit.played_by('clock')} for lack of time"
    )
    found = [*audit.faults(clients, receiver), *race_audit.faults(players)]
    if "redis" in parts:
        print(f"Without Redis: {down['writes']} writes and {down['reads']} reads were answered")
        found += [f"{down['unanswered']} requests failed without Redis"] * bool(down["unanswered"])
        found += ["/readyz missed that Redis was down"] * (down["noticed"] < kills)
    dead = [name for name, each in site.processes.items() if each.popen.poll() is not None]
    return found + [f"{name} ended by itself" for name in dead]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setup", choices=("full", "embedded"))
    parser.add_argument("--kills", type=int, default=10, help="of each part. Default: 10")
    options = parser.parse_args()
    full = options.setup == "full"
    parts = ["worker", "redis", "web", "postgres", "beat"] if full else ["server"]
    with stack(full=full, PITBOARD_WEBHOOK_NETWORKS="127.0.0.1") as site:
        found = run(site, parts, options.kills)
    print("\n".join(found) or "Nothing was lost, doubled or stale.")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
