"""The two ways to run Pitboard, as real processes on loopback that can be killed and restarted."""

import http.client
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psycopg
import redis

from tests.servers import MANAGE, environment, free_port, postgres_programs, wait_for


@dataclass
class Process:
    name: str
    command: Sequence[object]
    env: dict[str, str]
    folder: Path
    is_up: Callable[[], object] = lambda: True
    user: str | None = None

    def start(self) -> None:
        with (self.folder / f"{self.name}.log").open("a") as log:
            self.popen = subprocess.Popen(
                list(map(str, self.command)),
                env=self.env,
                cwd=self.folder,
                user=self.user,
                stdout=log,
                stderr=log,
                # Not a session of its own, where Linux would pay no heed to a worker's niceness.
                process_group=0,
            )

    def wait(self) -> None:
        wait_for(self.is_up, self.name, seconds=180)

    def children(self, pid: int | None = None) -> list[int]:
        found = []
        for listing in Path(f"/proc/{pid or self.popen.pid}/task").glob("*/children"):
            with suppress(OSError):
                found += map(int, listing.read_text().split())
        return found

    def kill(self) -> None:
        """kill -9, with everything that it started."""
        if self.popen.poll() is not None:
            return
        self.popen.send_signal(signal.SIGSTOP)
        family = [self.popen.pid]
        for pid in family:
            family += self.children(pid)
        for pid in family:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.popen.wait()

    def stop(self) -> None:
        if self.popen.poll() is None:
            self.popen.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                self.popen.wait(5)
        self.kill()


@dataclass
class Stack:
    port: int
    env: dict[str, str]
    folder: Path
    processes: dict[str, Process] = field(default_factory=dict)

    def manage(self, *arguments: str) -> None:
        subprocess.run([*MANAGE, *arguments], env=self.env, check=True)

    def status(self, path: str) -> int | None:
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            link.request("GET", path)
            return link.getresponse().status
        except (OSError, http.client.HTTPException):
            return None
        finally:
            link.close()

    def add(self, name: str, *arguments: object, **more: str) -> Process:
        """One of Pitboard's own commands. PostgreSQL knows its connections by its name."""
        env = self.env | {"PGAPPNAME": name} | more
        process = self.processes[name] = Process(name, [*MANAGE, *arguments], env, self.folder)
        if arguments[0] in ("web", "serve"):
            process.is_up = lambda: self.status("/healthz") == 200
        process.start()
        return process


@contextmanager
def stack(*, full: bool, **settings: str) -> Iterator[Stack]:
    """A migrated database and, if `full`, Redis. Pitboard's own processes come with `start`."""
    with tempfile.TemporaryDirectory(prefix="pitboard-stack-") as name, ExitStack() as leaving:
        folder = Path(name)
        folder.chmod(0o755)
        settings["PITBOARD_SECRET_KEY"] = secrets.token_hex(32)
        made = Stack(free_port(), environment(folder / "data", **settings), folder)
        leaving.callback(lambda: [each.stop() for each in reversed(made.processes.values())])
        for process in (_postgres(made), _redis(made)) if full else ():
            made.processes[process.name] = process
            process.start()
            process.wait()
        made.manage("migrate", "--verbosity", "0")
        try:
            yield made
        except Exception:
            for log in sorted(folder.glob("*.log")):
                print(
                    f"The end of {log.name}:", log.read_text()[-2_000:], sep="\n", file=sys.stderr
                )
            raise


def start(site: Stack) -> None:
    if "REDIS_URL" in site.env:
        site.add("web", "web", "--port", site.port)
        for name in ("worker-1", "worker-2", "beat"):
            site.add(name, name.partition("-")[0])
    else:
        site.add("serve", "serve", "--port", site.port)
    wait_for(lambda: site.status("/readyz") == 200, "the site", seconds=180)


def _postgres(site: Stack) -> Process:
    """With its own defaults, so that a commit is on the disk."""
    programs, port, cluster = postgres_programs(), free_port(), site.folder / "postgres"
    user = "nobody" if os.geteuid() == 0 else None
    cluster.mkdir()
    if user:
        shutil.chown(cluster, user)
    options = ("--username=pitboard", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
    command = [programs / "initdb", "-D", cluster, *options]
    subprocess.run(command, user=user, cwd=cluster, check=True, stdout=subprocess.DEVNULL)
    url = site.env["DATABASE_URL"] = f"postgres://pitboard@127.0.0.1:{port}/postgres"

    def is_up() -> bool:
        if process.popen.poll() is not None:
            # The killed server's shared memory was not yet free.
            process.start()
        with suppress(psycopg.OperationalError), psycopg.connect(url):
            return True
        return False

    command = [programs / "postgres", "-D", cluster, "-p", port, "-h", "127.0.0.1", "-k", cluster]
    process = Process("postgres", command, site.env, site.folder, is_up, user)
    return process


def _redis(site: Stack) -> Process:
    port = free_port()
    url = site.env["REDIS_URL"] = f"redis://127.0.0.1:{port}/0"

    def is_up() -> bool:
        with suppress(redis.RedisError), redis.Redis.from_url(url) as client:
            return bool(client.ping())
        return False

    command = ["redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""]
    return Process("redis", command, site.env, site.folder, is_up)


def join(site: Stack) -> None:
    """Point this process's Django at the site's database. A process can only do that once."""
    import django

    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ |= site.env | {"DJANGO_SETTINGS_MODULE": "pitboard.settings"}
    django.setup()
