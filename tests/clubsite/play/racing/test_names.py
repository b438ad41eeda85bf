"""Every page gives a car the same name."""

import json

import pytest
from django.urls import reverse

import engine
from league.models import Player
from league.services import people
from races.tasks import analyse_races
from races.web.models import Stage
from races.web.services import stewarding
from tests.clubsite.play.racing.pages import said
from tests.races.bots import SMALL
from tests.races.web.conftest import start

PAGES = ("racing:watch", "pages:replay", "pages:frames", "pages:record", "dice:page")


@pytest.fixture
def lou(club):
    return people.add(model=Player, league=club.league, name="Lou", actor=club.actor)


def hand(club, playing, seat, player):
    playing.do(stewarding.replace_player, seat=seat, player=player, actor=club.actor)


def pages(client, playing, *more, language="en"):
    names = [playing.race.league.slug, playing.race.public_id]
    headers = {"Accept-Language": language}
    return {n: client.get(reverse(n, args=names), headers=headers) for n in (*PAGES, *more)}


@pytest.mark.slow
def test_a_friendly_names_the_player_who_took_the_car_over(client, club, lou):
    playing = start(club, players="Sam", bots=1, board=SMALL)
    hand(club, playing, playing.seat("Sam"), lou)
    playing.until(Stage.DONE)
    analyse_races()
    shown = pages(client, playing, "pages:analysis")
    for name, page in shown.items():
        assert ("Lou" in said(page), "Sam" in said(page)) == (True, False), name
    assert said(shown["pages:analysis"]).count("Turns played by a bot or by standing orders") == 1
    assert "Lou" in [placing.name for placing in engine.verify(shown["pages:record"].text)]
    assert str(club.league.changes.get(code="web_handed_over")).endswith("the car of Sam to Lou")


@pytest.mark.slow
def test_a_car_keeps_its_last_players_name_when_a_bot_finishes_for_them(client, club, lou):
    playing = start(club, players="Sam", board=SMALL)
    seat = playing.seat("Sam")
    hand(club, playing, seat, lou)
    hand(club, playing, seat, None)
    for name, page in pages(client, playing).items():
        assert ("Lou" in said(page), "Bot 1" in said(page)) == (True, False), name
    assert str(club.league.changes.get(code="web_handed_to_bot")).endswith("car of Lou to a bot")


@pytest.mark.slow
def test_a_bot_is_named_in_the_readers_language_but_the_record_is_the_same_for_all(client, club):
    playing = start(club, players="Sam", bots=1, board=SMALL).until(Stage.DONE)
    shown = pages(client, playing, language="fr")
    assert "Bot 2" in [car["name"] for car in json.loads(shown.pop("pages:record").text)["cars"]]
    for name, page in shown.items():
        assert ("Robot 2" in said(page), "Bot 2" in said(page)) == (True, False), name


def test_f3_a_refusal_reaches_a_page_without_its_clause(club, playing):
    black_flag = {"seat": playing.seat("Pat"), "reason": "Rude", "actor": club.actor}
    stewarding.disqualify(web=playing.web, **black_flag)
    with pytest.raises(engine.IllegalDecision) as refusal:
        stewarding.disqualify(web=playing.web, **black_flag)
    assert str(refusal.value.message) == "Pat is disqualified already."
