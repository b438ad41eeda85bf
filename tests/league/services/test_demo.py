"""A demo that holds the club's own data is no longer a demo."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from clubsite.archives.schema import schema_after
from clubsite.archives.staging import scratch_database
from league.models import League, Player, Revocation, SavedCopy
from league.services import demo, leagues, people, seasons
from tests.club import refused
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.web_races.shortcuts import QUICK
from tests.races.web.playing import open_friendly, open_round

ADOPTIONS = {
    "an import": lambda c: c.load("round,driver,position\n1,Ana,1"),
    "a player": lambda c: people.add(model=Player, league=c.league, name="Lou", actor=c.actor),
    "a renamed driver": lambda c: people.update(named=c.named("Bo"), name="Lou", actor=c.actor),
    "a season": lambda c: seasons.create_season(league=c.league, name="2027", actor=c.actor),
    "its own name": lambda c: leagues.update_league(league=c.league, name="Ours", actor=c.actor),
}


@pytest.fixture
def club(club):
    flags = {"is_demo": True, "began_as_demo": True, "races_on_web": True}
    leagues.update_league(
        league=club.league, description=demo.DESCRIPTION, actor=club.actor, **flags
    )
    return club


@pytest.mark.parametrize("adopt", ADOPTIONS.values(), ids=ADOPTIONS)
def test_the_clubs_own_data_ends_the_demo(club, panel, adopt):
    opened = visit(panel, "remove_demo", club.league.slug)
    adopt(club)
    assert League.objects.values_list("is_demo", "description").get() == (False, "")
    assert "Remove the demo" not in panel.get("/admin/").text
    assert (send(opened).status_code, League.objects.count()) == (404, 1)


@pytest.mark.slow
def test_a_demo_that_was_only_tried_says_what_goes_and_is_removed(club, panel):
    club.publish(2, "Ana Bo")
    club.rule("warning", "Ana")
    leagues.update_league(league=club.league, name="Harbour Club", connects=True, actor=club.actor)
    open_round(club)
    open_friendly(club, rules=QUICK)
    page = visit(panel, "remove_demo", club.league.slug)
    assert "Published results: 1 Rulings: 1" in words(page)
    assert "The demo is gone" in words(send(page))
    assert (League.objects.count(), SavedCopy.objects.count()) == (0, 1)


def test_guests_are_no_longer_let_in(club, client):
    start = reverse("racing:guest", args=[club.league.slug])
    race = client.post(start).url
    assert client.get(race).status_code == 200
    ADOPTIONS["a player"](club)
    assert (client.get(race).status_code, client.post(start).status_code) == (404, 404)


@pytest.mark.slow
def test_a_former_demo_goes_with_its_results_only_once_its_name_is_typed(club, panel):
    ADOPTIONS["an import"](club)
    with refused("has_results"):
        leagues.delete_league(league=club.league)
    address = reverse("admin:league_league_delete", args=[club.league.pk])
    page = panel.post(address, {"post": "yes"}, follow=True)
    assert "not the league" in words(send(page, typed_name="demo"))
    assert "The league is gone" in words(send(page, typed_name="harbour club"))
    assert (League.objects.count(), SavedCopy.objects.count()) == (0, 1)


def test_typing_its_name_deletes_no_other_league_with_results(club):
    League.objects.update(is_demo=False, began_as_demo=False)
    club.publish(1, "Ana Bo")
    with refused("has_results"):
        leagues.delete_league(league=club.league, typed_name="Harbour Club")


@pytest.mark.slow
def test_an_upgrade_finds_adopted_demos_and_erased_names_in_the_log(db):
    before = schema_after([("league", "0009_web_races")])
    logs = {
        "untouched": [("added", "Demo commissioner", "command", {})],
        "tried": [("result_published", "kim", "user", {"reason": ""})],
        "imported": [("result_published", "kim", "user", {"reason": "Imported from a.csv"})],
        "joined": [("added", "kim", "user", {})],
        "renamed": [("player_erased", "kim", "user", {"name": "Ancien joueur 1"})],
    }
    with scratch_database(before):
        rows = {name.partition(".")[2]: table.rows for name, table in before.tables.items()}
        for slug, log in logs.items():
            name = "Ours" if slug == "renamed" else "Cardboard Chicane Club"
            league = rows["league"].create(name=name, slug=slug, is_demo=True)
            for code, who, kind, arguments in log:
                rows["change"].create(
                    league=league, code=code, actor_name=who, actor_kind=kind, arguments=arguments
                )
        names = ("Ancien joueur 1", "Ancien joueur 2", "Ana")
        *erased, _ana = (rows["driver"].create(league=league, name=name) for name in names)
        MigrationExecutor(connection).migrate([("league", "0011_adopted_demos_and_erasures")])
        demos = League.objects.filter(is_demo=True, began_as_demo=True)
        assert set(demos.values_list("slug", flat=True)) == {"untouched", "tried"}
        assert {note.key for note in Revocation.objects.all()} == {d.public_id for d in erased}
