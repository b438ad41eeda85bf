"""The copies that a site on SQLite makes of itself."""

import datetime as dt
import subprocess

import pytest
from django.core.management import CommandError
from django.db import connection, transaction
from django.utils import timezone

from clubsite.archives.schema import database_schema, known_migrations, schema_after
from clubsite.archives.staging import scratch_database
from league.management.base import prepare_database
from league.models import JobFailure, User
from pitboard import backups
from pitboard.backups import Occasion
from tests.club import Club
from tests.clubsite.archives.files import backup, forged, tables_in
from tests.servers import MANAGE, environment, wait_for


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, settings):
    monkeypatch.setenv("PITBOARD_DATA", str(tmp_path))
    # On PostgreSQL they are off, and these tests ask for them all the same.
    monkeypatch.setattr(backups, "connection", type("SQLite", (), {"vendor": "sqlite"}))
    settings.BACKUPS_KEPT = 2
    return tmp_path / "backups"


def on(monkeypatch, day):
    now = dt.datetime(2030, 1, day, 3, tzinfo=dt.UTC)
    monkeypatch.setattr(timezone, "now", lambda: now)


def names(folder):
    return sorted(path.name.partition("T")[0] for path in folder.iterdir())


@pytest.mark.slow
def test_one_is_made_a_day_and_only_the_oldest_daily_ones_are_pruned(club, folder, monkeypatch):
    on(monkeypatch, 1)
    backups.back_up(Occasion.MIGRATION)
    (folder / "daily-keep.pitboard").touch()
    for day in (1, 2, 3):
        on(monkeypatch, day)
        assert backups.daily_is_due()
        backups.back_up_daily(0)
        assert not backups.daily_is_due()
    assert names(folder) == [
        *("before-migration-2030-01-01", "daily-2030-01-02", "daily-2030-01-03"),
        "daily-keep.pitboard",
    ]


def test_the_last_good_copy_outlives_a_failure_and_a_clock_that_went_back(
    club, folder, monkeypatch, settings
):
    settings.BACKUPS_KEPT = 1
    for day in (9, 1):
        on(monkeypatch, day)
        assert backups.daily_is_due()
        backups.back_up_daily(0)
    on(monkeypatch, 2)
    monkeypatch.setattr(backups, "write_backup", lambda file: file.write(b"PK, and no more"))
    backups.back_up_daily(0)
    assert names(folder) == ["daily-2030-01-01"]
    assert JobFailure.objects.get().subject == "daily backup"


def test_none_is_made_of_an_empty_site_or_when_they_are_off(db, request, settings):
    assert backups.back_up(Occasion.DAILY) is None
    request.getfixturevalue("club")
    settings.BACKUPS_KEPT = 0
    assert backups.back_up(Occasion.DAILY) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    "start_again",
    [lambda: User.objects.create(username="owner"), lambda: Club("Demo Club")],
    ids=["an account", "another league as large"],
)
def test_copies_of_an_emptied_site_push_out_only_each_other(db, folder, monkeypatch, start_again):
    with transaction.atomic():
        Club()
        for day in (1, 2):
            on(monkeypatch, day)
            backups.back_up_daily(0)
        transaction.set_rollback(True)
    start_again()
    for day in (3, 4, 5, 6):
        on(monkeypatch, day)
        backups.back_up_daily(0)
    assert names(folder) == [f"daily-2030-01-0{day}" for day in (1, 2, 5, 6)]


@pytest.mark.slow
def test_pruning_spares_a_copy_twice_as_large_or_from_a_later_release(club, command, file):
    newest, same = file(backup(), "newest"), file(backup(), "same")
    later, damaged = file(forged(backup(), version=2), "later"), file(b"PK", "damaged")
    rows = "".join(f"{n},Car {p},{p}\n" for n in range(1, 6) for p in range(1, 31))
    club.load(f"round,driver,position\n{rows}")
    larger = file(backup(), "larger")
    every = (newest, same, later, damaged, larger)
    assert f"Kept {larger}" in command("prune_backups", "--newest", newest, *every)
    assert [path.name for path in every if path.exists()] == ["newest", "later", "larger"]


def test_pruning_against_a_damaged_copy_removes_nothing(club, command, file):
    old = file(backup(), "old")
    with pytest.raises(CommandError, match="cut short"):
        command("prune_backups", "--newest", file(b"PK", "newest"), old)
    assert old.exists()


@pytest.mark.slow
def test_a_migration_that_fails_at_every_start_keeps_the_copy_from_before(
    club, folder, monkeypatch
):
    for day in (1, 2, 3, 4):
        on(monkeypatch, day)
        backups.prune(Occasion.MIGRATION, made=backups.back_up(Occasion.MIGRATION))
        if day == 1:
            club.publish(1, "Ana Bo")
    assert names(folder) == ["before-migration-2030-01-01", "before-migration-2030-01-04"]


@pytest.mark.slow
def test_a_database_is_backed_up_before_it_is_migrated_or_else_is_not_migrated(db, folder):
    others = [each for each in known_migrations() if each[0] in ("admin", "auth", "sessions")]
    old = schema_after([("league", "0005_title_odds"), *others])
    with scratch_database(old):
        old.tables["league.league"].rows.create(name="Old Club", slug="old")
        folder.touch()
        with pytest.raises(CommandError, match="Nothing was migrated"):
            prepare_database()
        assert database_schema().migrations == old.migrations
        folder.unlink()
        prepare_database()
        assert database_schema().is_current
    (copy,) = folder.iterdir()
    (league,) = tables_in(copy.read_bytes())["league.league"]
    assert (league["name"], "stamp" in league) == ("Old Club", False)


def test_what_a_restore_replaces_is_kept(club, command, file, folder):
    earlier = file(backup())
    club.publish(1, "Ana Bo")
    assert str(folder) in command("restore", earlier, "--replace")
    (copy,) = folder.iterdir()
    assert len(tables_in(copy.read_bytes())["league.resultrow"]) == 2


@pytest.mark.slow
def test_the_server_makes_its_daily_copy_in_another_process(live_club, folder, monkeypatch):
    if connection.vendor != "sqlite":
        monkeypatch.undo()
        assert not backups.are_on()
        return
    # The tests' own settings would give the new process another data folder.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "pitboard.settings")
    monkeypatch.setattr(backups, "FIRST_LOOK_SECONDS", 0)
    monkeypatch.setattr(backups, "write_backup", None)
    with backups.daily_backups():
        (copy,) = wait_for(lambda: backups.copies(Occasion.DAILY), "the daily copy")
    assert tables_in(copy.read_bytes())["league.league"][0]["name"] == "Harbour Club"


@pytest.mark.slow
def test_a_damaged_database_is_named_with_the_way_out(club, file, tmp_path):
    file(b"What is left after a disk failed. " * 200, "pitboard.sqlite3")
    command = [*MANAGE, "restore", file(backup()), "--replace"]
    ended = subprocess.run(
        command, env=environment(tmp_path), capture_output=True, text=True, check=False
    )
    assert (ended.returncode, "Traceback" in ended.stderr) == (1, False)
    assert "pitboard.sqlite3 is damaged" in ended.stderr
