import json

import pytest
from django.apps import apps
from django.test import Client

from clubsite.erasure.renaming import Renaming
from clubsite.erasure.service import erase_player
from clubsite.models import Delivery, Webhook
from clubsite.webhooks.services import add_webhook
from clubsite.website.models import SiteCopy
from engine import verify
from league import tasks
from league.actors import Actor, ActorKind
from league.models import Driver, Heat, Player, StoredOdds, Upload, User
from league.queries.standings import season_facts, standings
from league.services import leagues, people, seasons
from league.services.links import issue_private_link
from league.services.merging import merge
from league.services.reports import set_report
from league.snapshots.build import build_snapshot
from qualifying.services import pits
from tests.club import Club
from tests.clubsite.api.script import Script
from tests.clubsite.forms import send, visit, words
from tests.night import Evening, sign_up
from tests.races.bots import SMALL, publish, simulate

NAME, FORMER, EMAIL = "Zoé_Quillon", "Zed Quillon", "zq@example.org"


def tables_holding(*texts):
    return {
        model.__name__
        for model in apps.get_models()
        for row in model._default_manager.values_list()
        for text in texts
        if text.casefold()
        in str([bytes(v) if type(v) is memoryview else v for v in row]).casefold()
    }


def figures(season):
    tables = standings(season)
    lines = tables["drivers"] + tables["teams"]
    return {line["id"]: (line["position"], line["points"], line["results"]) for line in lines}


def erase(panel, player, **typed):
    return send(visit(panel, "erase_player", player.league.slug, player), sure="on", **typed)


@pytest.fixture
def zoe(club, panel, monkeypatch):
    """Drives under her own name, has changed it, marshals, and once stood in as commissioner."""
    monkeypatch.setattr("clubsite.webhooks.services.check_target", lambda url: None)
    league, actor = club.league, club.actor
    leagues.update_league(league=league, connects=True, actor=actor)
    for kind in Webhook.Format:
        url = f"https://{kind}.invalid/"
        add_webhook(league=league, name=kind, url=url, format=kind, actor=actor)
    sign_up(club, FORMER)
    player, driver = league.players.get(name=FORMER), club.named(FORMER)
    send(visit(panel, "league_player_change", player.pk), name=NAME, email=EMAIL)
    people.update(named=driver, name=NAME, actor=actor)
    twin = people.add(model=Driver, league=league, name="Z. Quillon", actor=actor)
    merge(duplicate=twin, into=driver, actor=actor)
    player.refresh_from_db()
    link = issue_private_link(holder=player, actor=actor)

    club.actor = Actor(ActorKind.USER, NAME)
    night = Evening(club)
    night.open_pits(3)
    pits.set_preferences(
        heat=Heat.main(night.round), chooser=driver, stands=[1], player=player, actor=link.actor
    )
    tasks.handle_changes()
    night.rule(night.lap("Ana", 17, marshal=NAME.upper()), "void")
    night.qualify(**{"Bo": 16, NAME: 15})
    night.move("grid", "Bo", 1)
    tasks.handle_changes()
    club.publish(1, f"{NAME} Ana Bo")
    club.publish(2, f"Ana {NAME} Bo")
    club.rule("warning", NAME, 1)
    club.actor = actor
    simulate(Evening(club, 3), board=SMALL)
    publish(Evening(club, 3))
    line = f"PATCH ~/players/{player.public_id}/"
    Script(Client(), club).do(line, {"archived": False}, **{"Idempotency-Key": "1"})
    tasks.handle_changes()
    StoredOdds.objects.update_or_create(season=club.season, defaults={"chances": {NAME: 1}})
    SiteCopy.objects.create(league=league, archive=NAME.encode(), due_at=None)
    Upload.objects.create(league=league, user_id=actor.user_id, content=NAME.encode())
    return player


@pytest.mark.slow
@pytest.mark.parametrize("closed", [False, True])
def test_no_table_holds_the_name_afterwards_and_no_figure_has_moved(club, panel, zoe, closed):
    if closed:
        seasons.close_season(season=club.season, actor=club.actor)
    secret, before, sent = zoe.link.secret, figures(club.season), Delivery.objects.count()
    race = club.league.races.get()
    pages = [club.page, f"{club.api}standings/", zoe.get_absolute_url(), race.get_absolute_url()]
    assert all("Quillon" in Client().get(page).text for page in pages)
    assert tables_holding("Quillon") >= {
        *("Player", "Driver", "Alias", "Change", "StoredStandings", "StoredOdds", "LogEntry"),
        *("ResultVersion", "Ruling", "Lap", "Override", "GridSlot", "Race"),
        *("Delivery", "Receipt", "SiteCopy", "Upload"),
    }

    assert "is erased" in words(erase(panel, zoe))
    tasks.sweep()

    assert tables_holding("Quillon", EMAIL, secret) == set()
    assert figures(club.season) == before
    assert "Former player 1" in club.points()
    assert not any("Quillon" in Client().get(page).text for page in pages)
    fresh = build_snapshot(season_facts(club.season))
    assert {line["name"]: line["points"] for line in fresh["drivers"]} == club.points()
    assert Delivery.objects.count() >= sent
    assert all(json.loads(each.body) for each in Delivery.objects.all())
    verify(Client().get(f"{race.get_absolute_url()}record.json").text)


@pytest.mark.slow
def test_a_driver_who_is_not_ticked_keeps_the_name(club, panel, zoe):
    before = standings(club.season)
    erase(panel, zoe, **{f"rename_{club.named(NAME).public_id}": None})
    zoe.refresh_from_db()
    assert (zoe.name, zoe.email, zoe.archived) == ("Former player 1", "", True)
    assert standings(club.season) == before
    assert not club.league.changes.filter(actor_name=NAME).exists()


@pytest.mark.slow
def test_the_preview_changes_nothing_and_says_where_others_wrote_the_name(club, panel):
    pat = club.league.players.get(name="Pat")
    set_report(round_=club.round(2), text="Pat brought the dice.", actor=club.actor)
    set_report(round_=club.round(3), text="Patience paid.", actor=club.actor)
    assert "/erase/" in visit(panel, "league_player_changelist").text
    page = visit(panel, "erase_player", club.league.slug, pat)
    assert "A race report · 2026 · Round 2" in words(page)
    assert "Round 3" not in words(page)
    assert "required" in words(send(page))
    assert Player.objects.filter(name="Pat").exists()
    erase(panel, pat)
    assert club.round(2).report == "Pat brought the dice."


def test_other_people_and_other_leagues_are_left_alone(club):
    other = Club("Quarry Club", "lee")
    people.add(model=Player, league=club.league, name="Pat Ruiz", actor=club.actor)
    for name in ("Pat", "Sam"):
        erase_player(player=club.league.players.get(name=name), actor=club.actor)
    names = ["Former player 1", "Former player 2", "Pat Ruiz"]
    assert [player.name for player in club.league.players.all()] == names
    assert "Added Pat Ruiz" in map(str, club.league.changes.all())
    assert other.league.players.filter(name="Pat").exists()


def test_a_commissioner_cannot_unsign_their_own_rulings_by_erasing_a_namesake(club):
    ruling = club.rule("warning", "Ana")
    kim = people.add(model=Player, league=club.league, name="Kim", actor=club.actor)
    erase_player(player=kim, actor=club.actor)
    ruling.refresh_from_db()
    assert ruling.author == User.objects.get().username
    assert set(club.league.changes.values_list("actor_name", flat=True)) == {"kim"}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>", "=1+1", r"(a|\1", "é" * 100])
def test_any_name_can_be_erased(club, panel, name):
    player = people.add(model=Player, league=club.league, name=name, actor=club.actor)
    assert "<img src=x" not in visit(panel, "erase_player", club.league.slug, player).text
    erase(panel, player)
    assert "Added Former player 1" in map(str, club.league.changes.all())


def test_only_whole_names_are_replaced():
    renaming = Renaming({"Ana": "X"}, spared=["Ana Ruiz", "Bo"])
    assert renaming("ANA, Anais, Ana Ruiz, Bo, Ana…") == "X, Anais, Ana Ruiz, Bo, X…"
    assert [renaming.whole(text) for text in ("ana", "Ana won")] == ["X", "Ana won"]


@pytest.mark.slow
def test_someone_who_is_known_only_as_a_driver_is_erased_from_the_list_of_drivers(club, panel):
    club.load(f"round,driver,team,position\n1,{FORMER},Comet,1\n1,Ana,Comet,2")
    driver = club.named(FORMER)
    people.update(named=driver, name=NAME, actor=club.actor)
    seasons.close_season(season=club.season, actor=club.actor)
    before, page = figures(club.season), visit(panel, "erase_driver", club.league.slug, driver)
    assert page.request["PATH_INFO"] in visit(panel, "league_driver_changelist").text
    assert f"{NAME} becomes Former player 1" in words(page)
    assert "email address" not in words(page)
    assert "is erased" in words(send(page, sure="on"))
    tasks.sweep()
    assert (tables_holding("Quillon"), figures(club.season)) == (set(), before)
    assert sorted(player.name for player in club.league.players.all()) == ["Pat", "Sam"]


def test_a_driver_who_is_also_a_player_is_erased_as_that_player(club, panel):
    sign_up(club, NAME)
    page = visit(panel, "erase_driver", club.league.slug, club.named(NAME))
    assert page.url.endswith(f"/players/{club.league.players.get(name=NAME).public_id}/erase/")
