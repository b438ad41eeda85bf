"""The files in deploy/, checked by the programs that read them. Nothing is started."""

import os
import re
import shlex
import shutil
import subprocess
import tomllib

import pytest

from pitboard.environment import VARIABLES, read_environment
from tests.clubsite.archives.files import backup
from tests.deploy.compose import DEPLOY, REQUIRED, config, needs, services
from tests.servers import MANAGE, ROOT

pytestmark = pytest.mark.deploy

UNITS = sorted(path.name for path in (DEPLOY / "systemd").glob("pitboard*") if path.is_file())


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def test_only_caddy_is_published_and_it_cannot_reach_the_database_or_redis():
    found = services()
    assert [name for name, service in found.items() if "ports" in service] == ["caddy"]
    behind = {*found["postgres"]["networks"], *found["redis"]["networks"]}
    assert behind.isdisjoint(found["caddy"]["networks"])


def test_migrations_run_once_and_first_and_all_else_is_checked_and_restarted():
    found = services()
    migrate = found.pop("migrate")
    assert migrate["restart"] == "no"
    assert migrate["depends_on"]["postgres"]["condition"] == "service_healthy"
    for name in ("web", "worker", "beat", "backup"):
        assert found[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    for service in found.values():
        assert (service["restart"], "test" in service["healthcheck"]) == ("unless-stopped", True)


def test_jobs_and_backups_give_way_to_pages_in_compose_and_in_systemd():
    """Against the defaults, which are 1,024 shares and a weight of 100."""
    shares = {name: each["cpu_shares"] for name, each in services().items() if "cpu_shares" in each}
    units = {name: (DEPLOY / "systemd" / name).read_text() for name in UNITS}
    assert shares == {"worker": 1024 // 8, "backup": 1024 // 8}
    assert [name for name, text in units.items() if f"\nCPUWeight={100 // 8}\n" in text] == [
        "pitboard-backup.service",
        "pitboard-worker.service",
    ]


@pytest.mark.parametrize("name", REQUIRED)
def test_compose_names_a_required_setting_that_is_left_empty(name):
    done = config({other: value for other, value in REQUIRED.items() if other != name})
    assert done.returncode != 0
    assert name in done.stderr
    assert "Set it in deploy/.env" in done.stderr


def test_every_setting_in_the_example_reaches_pitboard(tmp_path):
    filled = tmp_path / ".env"
    filled.write_text(re.sub(r"(?m)^#(?=\w+=)", "", (DEPLOY / "example.env").read_text()))
    found = services(env_file=filled)
    given = found["web"]["environment"]
    # The image sets the first, and the second is refused beside an https address.
    assert [name for name in VARIABLES if not given.get(name)] == [
        "PITBOARD_DATA",
        "PITBOARD_CACHE",
        "PITBOARD_DEBUG",
    ]
    assert read_environment(given).smtp_password == "its password"
    assert found["worker"]["environment"] == given
    assert given["PGPASSWORD"] == found["postgres"]["environment"]["POSTGRES_PASSWORD"]


def test_the_image_is_built_from_every_package_and_from_no_data():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]
    wheel = wheel["build"]["targets"]["wheel"]
    rules = re.findall(r"(?m)^[^#\n].*", (ROOT / ".dockerignore").read_text())
    assert rules[0] == "*"
    folders = {rule[1:] for rule in rules if rule[0] == "!" and (ROOT / rule[1:]).is_dir()}
    assert folders == {*wheel["packages"], *wheel["force-include"]}


def test_caddy_accepts_the_caddyfile(tmp_path):
    needs("caddy")
    env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "SITE_DOMAIN": "league.example.org"}
    done = run("caddy", "validate", "--config", DEPLOY / "Caddyfile", env=env)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def units(tmp_path):
    """A copy whose programs exist, since systemd looks for them."""
    needs("systemd-analyze")
    shutil.copytree(DEPLOY / "systemd", tmp_path / "units")
    shutil.copy(DEPLOY / "daily-backup", tmp_path)
    shutil.copy(ROOT / "manage.py", tmp_path / "pitboard")
    (tmp_path / "pitboard").chmod(0o755)
    for unit in (tmp_path / "units").glob("*.service"):
        unit.write_text(unit.read_text().replace("/opt/pitboard/bin", str(tmp_path)))
    return tmp_path / "units"


def test_systemd_finds_nothing_to_say_of_the_units(units):
    done = run("systemd-analyze", "verify", *(units / name for name in UNITS))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.parametrize("name", [name for name in UNITS if name.endswith(".service")])
def test_each_service_is_confined(units, name):
    """A service with no protection scores 96 in 100."""
    done = run("systemd-analyze", "security", "--offline=yes", "--threshold=20", units / name)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def daily(tmp_path):
    """Runs the script over three old backups, with this shell line for `pitboard backup`."""
    (tmp_path / "daily").mkdir()
    for name in ("mine", "2020-01-01", "2020-01-02", "2020-01-03"):
        (tmp_path / "daily" / f"{name}.pitboard").touch()

    def back_up(line, kept):
        real = f'[ "$1" = backup ] || exec {shlex.join(map(str, MANAGE))} "$@"'
        (tmp_path / "pitboard").write_text(f"#!/bin/sh\n{real}\n{line}\n")
        (tmp_path / "pitboard").chmod(0o755)
        env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "PITBOARD_DATA": str(tmp_path)}
        done = run(DEPLOY / "daily-backup", env=env | {"PITBOARD_BACKUPS_KEPT": kept})
        return done.returncode, sorted(path.stem for path in (tmp_path / "daily").iterdir())

    return back_up


def test_the_daily_backup_keeps_the_newest_and_is_made_once_a_day(daily, club, file):
    good = file(backup(), "good")
    for old in good.parent.glob("daily/*"):
        shutil.copy(good, old)
    status, (yesterday, today, mine) = daily(f'cp {good} "$2"', kept="2")
    assert (status, mine, yesterday) == (0, "mine", "2020-01-03")
    assert daily("exit 1", kept="2") == (0, [yesterday, today, mine])


def test_the_daily_backup_of_an_emptied_database_removes_no_good_copy(daily, db, file, request):
    empty = file(backup(), "empty")
    request.getfixturevalue("club")
    for day in (1, 2):
        file(backup(), f"daily/2020-01-0{day}.pitboard")
    file(empty.read_bytes(), "daily/2020-01-03.pitboard")
    status, (*old, _today, mine) = daily(f'cp {empty} "$2"', kept="1")
    assert (status, old, mine) == (0, ["2020-01-01", "2020-01-02"], "mine")


def test_a_daily_backup_that_fails_removes_nothing_and_is_not_taken_for_one(daily):
    status, names = daily('touch "$2"; exit 1', kept="1")
    assert (status, names) == (1, ["2020-01-01", "2020-01-02", "2020-01-03", "mine", "unfinished"])


def test_keeping_no_backups_makes_none_and_removes_none(daily):
    status, names = daily('touch "$2"', kept="0")
    assert (status, len(names)) == (0, 4)
