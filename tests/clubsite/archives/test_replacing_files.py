"""`backup` and `export_league` write over an earlier copy of the same thing, and nothing else."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError
from django.db import connection

from clubsite.archives.schema import current_schema, schema_after
from clubsite.archives.staging import scratch_database
from league.models import League, User
from league.services import leagues
from races.web.services.stewarding import call_off
from tests.club import Club
from tests.clubsite.archives.files import backup, export, load, tables_in
from tests.clubsite.panel.web_races.shortcuts import QUICK
from tests.races.web.playing import open_friendly

RELEASE = Path(__file__).parents[2] / "releases" / "0.1.0"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "club.pitboard"


@pytest.fixture
def kept(command):
    """Asserts that a command refuses, and leaves the file as it was."""

    def check(path, *arguments, saying):
        before = path.read_bytes()
        with pytest.raises(CommandError, match=f"{saying}.*--force"):
            command(*arguments, path)
        assert path.read_bytes() == before

    return check


def names_in(path):
    return [row["name"] for row in tables_in(path.read_bytes())["league.league"]]


@pytest.mark.parametrize("arguments", [["backup"], ["export_league", "harbour-club"]])
def test_a_file_that_is_not_ours_takes_force(club, command, file, kept, arguments):
    notes = file("Ana owes Bo a drink", "notes.csv")
    kept(notes, *arguments, saying="not a whole Pitboard archive")
    command(*arguments, notes, "--force")
    assert names_in(notes) == ["Harbour Club"]


@pytest.mark.slow
def test_a_second_league_is_neither_written_over_the_first_nor_deleted(club, command, path, kept):
    Club("Beta", "lee")
    command("export_league", "harbour-club", path, "--and-delete")
    kept(path, "export_league", "--and-delete", "beta", saying="holds another league")
    assert (names_in(path), League.objects.get().name) == (["Harbour Club"], "Beta")


def test_a_league_is_known_by_its_id_and_not_by_its_address(club, command, path, kept):
    command("export_league", "harbour-club", path)
    leagues.update_league(league=club.league, name="Quay", slug="quay", actor=club.actor)
    Club("Harbour Club", "lee")
    kept(path, "export_league", "harbour-club", saying="holds another league")
    command("export_league", "quay", path)
    assert names_in(path) == ["Quay"]


@pytest.mark.slow
def test_a_nightly_backup_goes_on_through_new_results_and_a_deleted_league(club, command, path):
    trial = Club("Trial", "lee")
    command("backup", path)
    club.publish(1, "Ana Bo")
    leagues.delete_league(league=trial.league)
    command("backup", path)
    assert names_in(path) == ["Harbour Club"]


def test_a_site_with_no_accounts_knows_its_own_backup(club, command, path):
    User.objects.all().delete()
    command("backup", path)
    assert "Saved 1 league" in command("backup", path)


@pytest.mark.slow
@pytest.mark.parametrize("migrated", [False, True])
def test_a_backup_by_the_first_release_is_known_before_and_after_the_upgrade(
    db, command, file, path, migrated
):
    old = file(gzip.decompress((RELEASE / "database.sqlite3.gz").read_bytes()), "old.sqlite3")
    shutil.copy(RELEASE / "site.pitboard", path)
    with scratch_database(schema_after([])), closing(sqlite3.connect(old)) as source:
        source.backup(connection.connection)
        if migrated:
            command("migrate")
        assert "Saved 1 league" in command("backup", path)


@pytest.mark.slow
def test_another_sites_backup_takes_force_even_if_its_league_moved_here(db, command, path, kept):
    with scratch_database(current_schema()):
        theirs = export(Club().league)
        path.write_bytes(backup())
    load(theirs, Club("Ours").actor)
    kept(path, "backup", saying="another site's")


@pytest.mark.slow
def test_later_copies_take_force_after_a_restore(club, command, file, kept):
    monday = file(backup(), "monday.pitboard")
    Club("Newcomers", "lee")
    tuesday = file(backup(), "tuesday.pitboard")
    club.publish(1, "Ana Bo")
    league = file(export(club.league), "league.pitboard")
    command("restore", monday, "--replace")
    kept(tuesday, "backup", saying="changes that this site lacks")
    kept(league, "export_league", "harbour-club", saying="changes that this site lacks")
    assert "Saved" in command("backup", monday)


@pytest.mark.slow
def test_a_copy_that_is_later_only_by_some_turns_takes_force(club, command, file, kept):
    playing = open_friendly(club, rules=QUICK).until("racing")
    earlier = file(backup(), "earlier.pitboard")
    for _decision in range(8):
        playing.play()
    later = file(backup(), "later.pitboard")
    command("restore", earlier, "--replace")
    kept(later, "backup", saying="changes that this site lacks")


@pytest.mark.slow
def test_a_league_moves_only_once_its_race_has_revealed_its_secret(club, command, path):
    playing = open_friendly(club, rules=QUICK, secret="Promised").until("racing")
    moving = ("export_league", "harbour-club", path, "--and-delete", "--force")
    with pytest.raises(CommandError, match="under way on the web"):
        command(*moving)
    assert (path.exists(), playing.stage) == (False, "racing")
    playing.do(call_off, reason="We are moving", actor=club.actor)
    said = command(*moving)
    assert "Rounds: 5" in said
    assert "can bring it back for 30 days" in said
    assert tables_in(path.read_bytes())["races.race"][0]["fair_dice"]["secret"] == "Promised"
