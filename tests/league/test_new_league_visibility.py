"""Who can see a league that `import_season` creates."""

import pytest
from django.core.management import CommandError

from league.models import League

RESULTS = "round,driver,position\n1,Ana,1\n1,Bo,2\n"


@pytest.fixture
def import_into(db, command, file):
    results = file(RESULTS)
    return lambda slug, *flags: command(
        "import_season", results, "--league", slug, "--season", "2026", *flags
    )


def test_a_new_league_is_public_and_is_announced_once(import_into):
    said = import_into("friday")
    assert said.startswith("Created a new league, “friday”. It is public: anyone can see it.")
    assert import_into("friday").startswith("No changes.")


def test_a_slip_for_a_private_league_exposes_nothing(import_into, client):
    import_into("secret-club", "--private")
    said = import_into("secretclub")
    assert "Created a new league, “secretclub”. It is private: only its commissioners" in said
    assert "Other leagues on this site: secret-club." in said
    assert client.get("/secretclub/2026/").status_code == 404


def test_a_site_with_a_private_league_can_still_be_given_a_public_one(import_into, client):
    import_into("secret-club", "--private")
    assert "It is public" in import_into("open-club", "--public")
    assert client.get("/open-club/2026/").status_code == 200


def test_a_dry_run_says_so_too(import_into):
    said = import_into("friday", "--private", "--dry-run")
    assert said.startswith("Would create a new league, “friday”. It is private")
    assert not League.objects.exists()


@pytest.mark.parametrize(("was", "asked"), [("private", "public"), ("public", "private")])
def test_an_import_never_changes_who_sees_a_league_that_exists(import_into, was, asked):
    import_into("friday", f"--{was}")
    assert import_into("friday", f"--{was}").startswith("No changes.")
    with pytest.raises(CommandError, match=f"Friday is {was}.*Nothing was imported"):
        import_into("friday", f"--{asked}")
    assert League.objects.get().is_public is (was == "public")


def test_the_two_flags_exclude_each_other(import_into):
    with pytest.raises(CommandError, match="not allowed with"):
        import_into("friday", "--public", "--private")
