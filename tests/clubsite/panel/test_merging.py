"""Merging two that were entered twice shows what it will do, and never joins two rivals."""

import pytest

from league.models import SavedCopy
from league.services import seasons
from league.services.importing import import_season
from league.services.merging import merge
from tests.club import refused, sheets
from tests.clubsite.forms import confirm, send, visit, words

HEADINGS = "round,driver,team,position\n"


@pytest.mark.slow
def test_the_preview_shows_what_goes_and_every_season_that_moves(club, panel):
    club.load(f"{HEADINGS}1,Ana,Comet,1\n2,Ana,Meteor,2")
    old = seasons.create_season(league=club.league, name="2019", actor=club.actor)
    import_season(season=old, sheets=sheets(f"{HEADINGS}1,Bo,Meteor,1"), actor=club.actor)
    chosen = {"duplicate": club.named("Meteor").pk, "into": club.named("Comet").pk}
    preview = send(visit(panel, "merge", club.league.slug, "team"), **chosen)
    said = words(preview)
    assert "Meteor goes from every list, and becomes another name of Comet" in said
    assert "Published results: 2" in said
    assert [name for name in ("2026", "2019") if f"<strong>{name}</strong>" in preview.text] == [
        "2026",
        "2019",
    ]
    assert (club.points("teams"), SavedCopy.objects.count()) == ({"Comet": 10, "Meteor": 6}, 0)
    confirm(preview)
    assert club.points("teams") == {"Comet": 16}
    assert str(SavedCopy.objects.get()) == "Before Meteor was merged"


@pytest.mark.parametrize("save", ["publish", "draft"])
def test_two_teams_that_raced_each_other_are_not_merged(club, save):
    getattr(club, save)(2, "Ana Cleo")
    with refused("merge_rivals", "Heron and Comet raced each other in round 2 of 2026"):
        merge(duplicate=club.named("Heron"), into=club.named("Comet"), actor=club.actor)
    assert (club.named("Heron").name, SavedCopy.objects.count()) == ("Heron", 0)


def test_nor_are_two_drivers_who_are_both_in_a_draft(club):
    club.draft(1, "Ana Bo")
    with refused("merge_rivals"):
        merge(duplicate=club.named("Bo"), into=club.named("Ana"), actor=club.actor)


def test_a_misspelt_team_is_merged_once_the_result_has_been_corrected(club):
    club.load(f"{HEADINGS}1,Ana,Comet,1\n1,Bo,Meteor,2")
    club.publish(1, "Ana Bo", reason="Bo drove for Comet")
    merge(duplicate=club.named("Meteor"), into=club.named("Comet"), actor=club.actor)
    assert club.named("Meteor").name == "Comet"
