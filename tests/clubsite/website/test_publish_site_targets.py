"""What `publish_site` may write over."""

import zipfile

import pytest
from django.core.management import CommandError

from clubsite.management.static_copies import is_copy_of
from league.models import League
from league.services import leagues


@pytest.fixture
def alpha(club):
    return leagues.create_league(name="Alpha & Co", slug="alpha", actor=club.actor)


@pytest.mark.parametrize("name", ["site", "site.zip"])
def test_a_copy_is_replaced_only_by_its_own_league(club, alpha, command, tmp_path, name):
    command("publish_site", "alpha", target := tmp_path / name)
    with pytest.raises(CommandError, match=r"not an earlier copy of Harbour Club.*--force"):
        command("publish_site", "harbour-club", target)
    assert is_copy_of(League(name="Alpha & Co"), target), "imported again into a new database"
    leagues.update_league(league=alpha, name="Beta", slug="beta", actor=club.actor)
    assert command("publish_site", "beta", target).startswith("Wrote")


def test_a_zip_that_holds_anything_else_takes_force(alpha, command, file):
    target = file("Not even a zip", "site.zip")
    with pytest.raises(CommandError, match="--force"):
        command("publish_site", "alpha", target)
    assert target.read_text() == "Not even a zip"
    command("publish_site", "alpha", target, "--force")
    with zipfile.ZipFile(target, "a") as archive:
        archive.writestr("podium.jpg", "ours")
    with pytest.raises(CommandError, match="--force"):
        command("publish_site", "alpha", target)


def test_force_writes_into_a_folder_and_spares_its_other_files(alpha, command, file, tmp_path):
    home, logo = file("Our home page", "index.html"), file("ours", "logo.png")
    command("publish_site", "alpha", tmp_path, "--force")
    assert ("Alpha" in home.read_text("utf-8"), logo.read_text()) == (True, "ours")
