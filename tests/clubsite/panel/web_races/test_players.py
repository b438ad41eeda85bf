import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from engine.rules import GridMethod
from league.services import leagues
from races.web.models import WebRace
from races.web.services import stewarding
from tests.clubsite.forms import words
from tests.clubsite.panel.web_races.shortcuts import QUICK, latest, link
from tests.races.web.playing import open_friendly, open_round


def practise(client, club, circuit, **typed):
    usual = {"board": circuit.public_id, "bots": 2, "bot": "rookie", "laps": 1}
    return client.post(f"{link(club, 'Pat')}practice/", usual | typed)


@pytest.mark.slow
def test_only_the_player_who_is_due_is_told_so_and_the_stamp_follows_the_turns(
    client, club, django_assert_max_num_queries
):
    playing = open_friendly(club, rules=QUICK, turn_seconds=60).until("racing", "gear", "Pat")
    pat, sam = link(club, "Pat"), link(club, "Sam")
    page = client.get(pat)
    assert "Pat It is your turn Friendly: Paddock Choose a gear You have until" in words(page)
    assert f'href="{pat}races/{playing.race.public_id}/"' in page.text
    waiting = client.get(sam)
    assert "Sam Your races Friendly: Paddock Racing · Waiting for Pat" in words(waiting)
    with django_assert_max_num_queries(5):
        assert client.get(f"{sam}?stamp").text == waiting.context["stamp"]
    playing.until("racing", "gear", "Sam")
    assert client.get(f"{sam}?stamp").text != waiting.context["stamp"]
    assert ["It is your turn" in client.get(each).text for each in (pat, sam)] == [False, True]
    playing.do(stewarding.pause, actor=club.actor)
    assert "Sam Your races Friendly: Paddock Racing · Paused" in words(client.get(sam))


@pytest.mark.slow
def test_with_the_switch_off_only_a_race_under_way_is_listed(client, club):
    ended = open_friendly(club, rules=QUICK)
    ended.do(stewarding.call_off, reason="Late", actor=club.actor)
    ids = [ended.race.public_id, open_round(club).race.public_id]
    assert [each in client.get(link(club, "Pat")).text for each in ids] == [True, True]
    leagues.update_league(league=club.league, races_on_web=False, actor=club.actor)
    assert [each in client.get(link(club, "Pat")).text for each in ids] == [False, True]
    for ask in (client.get, client.post):
        assert ask(f"{link(club, 'Pat')}practice/").status_code == 404


@pytest.mark.slow
def test_the_page_takes_no_more_queries_for_more_races(client, club):
    counts = []
    for _time in range(2):
        open_friendly(club, rules=QUICK).do(stewarding.call_off, reason="Late", actor=club.actor)
        open_friendly(club, rules=QUICK)
        address = link(club, "Pat")
        with CaptureQueriesContext(connection) as queries:
            client.get(address)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.slow
def test_practice_starts_with_no_cookie_and_never_shouts(club, evening, docks):
    evening.format(rules=QUICK)
    phone, pat = Client(enforce_csrf_checks=True), link(club, "Pat")
    before = phone.get(f"{pat}?stamp").text
    started = practise(phone, club, docks, laps=2, qualifying="on")
    web = latest().web
    assert started.url == f"{pat}races/{web.race.public_id}/"
    assert (web.purpose, web.laps, web.seats.count(), web.race.bot) == ("practice", 2, 3, "rookie")
    assert (web.rule_set.name, web.rule_set.grid) == ("web", GridMethod.TIMED_LAP)
    page = phone.get(pat)
    assert ("Carry on" in page.text, "It is your turn" in page.text) == (True, False)
    assert page.context["stamp"] != before
    assert web.race.public_id not in phone.get(link(club, "Sam")).text


def test_bad_practice_comes_back_with_its_reason(client, club, docks):
    for typed, saying in (
        ({"bots": 9}, "This board takes 1 to 5 cars, not 10"),
        ({"bots": "many"}, "Bots · Enter a whole number"),
        ({"laps": 0}, "Laps · Ensure this value is greater than or equal to 1"),
        ({"board": "moon"}, "Circuit · Select a valid choice"),
        ({"bot": ""}, "This field is required"),
    ):
        page = practise(client, club, docks, **typed)
        assert (page.status_code, saying in words(page)) == (400, True), typed
    assert client.post("/link/nobodys-secret/practice/").status_code == 404
    assert not WebRace.objects.exists()
