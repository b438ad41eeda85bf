import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from clubsite.ui.static_copy import as_static_copy
from league.services import leagues, throttle
from races.web.models import WebRace
from races.web.services import stewarding
from tests.clubsite.forms import words
from tests.clubsite.panel.web_races.shortcuts import QUICK, latest
from tests.races.web.playing import open_friendly, open_round


@pytest.fixture
def guest(club):
    """Where “Race the bots” is sent, once the club is the demo."""
    leagues.update_league(league=club.league, is_demo=True, races_on_web=True, actor=club.actor)
    return reverse("racing:guest", args=[club.league.slug])


@pytest.mark.slow
def test_the_league_and_the_round_link_to_a_race_and_then_to_its_replay_and_dice(
    client, club, evening
):
    def holding(address):
        return [f'href="{address}"' in client.get(page).text for page in pages]

    evening.format(rules=QUICK)
    pages = [club.league.get_absolute_url(), club.round(1).get_absolute_url()]
    tags = [client.get(page)["ETag"] for page in pages]
    playing = open_round(club, bots_for="Bo Cleo Dev")
    watch = playing.web.get_absolute_url()
    dice = reverse("dice:page", args=[club.league.slug, playing.race.public_id])
    for page, tag in zip(pages, tags, strict=True):
        assert client.get(page, headers={"If-None-Match": tag}).status_code == 200
    assert holding(watch) == [True, True]
    with as_static_copy():
        assert holding(watch) == [False, False]
    playing.until("done")
    assert holding(watch) == [False, False]
    assert holding(playing.race.get_absolute_url()) == holding(dice) == [False, True]
    with as_static_copy():
        assert holding(dice) == [False, False]


def test_a_round_shows_the_dice_of_a_race_that_was_called_off(client, club):
    open_round(club).do(stewarding.call_off, reason="Rain", actor=club.actor)
    text = client.get(club.round(1).get_absolute_url()).text
    assert ("a race that was called off" in text, "Watch the" in text) == (True, False)


@pytest.mark.slow
def test_the_leagues_page_takes_no_more_queries_for_more_races(client, club):
    counts = []
    for number in (1, 2):
        open_round(club, number=number)
        open_friendly(club, rules=QUICK)
        with CaptureQueriesContext(connection) as queries:
            page = client.get(club.league.get_absolute_url())
        counts.append(len(queries))
    assert (counts[0], page.text.count("Watch the race")) == (counts[1], 4)


@pytest.mark.slow
def test_a_stranger_races_the_bots_in_one_click_and_is_given_no_cookie(panel, club, guest):
    stranger, league = Client(enforce_csrf_checks=True), club.league.get_absolute_url()
    for page in (stranger.get("/"), stranger.get(league), panel.get("/admin/")):
        assert f'action="{guest}"' in page.text
    with as_static_copy():
        assert guest not in stranger.get(league).text
    started = stranger.post(guest)
    web = latest().web
    assert started.url == reverse("links:race", args=[web.secret.guest_link, web.race.public_id])
    assert ("no-store" in started["Cache-Control"], dict(stranger.cookies)) == (True, {})
    assert (stranger.get(started.url).status_code, web.race.stage) == (200, "racing")
    assert web.race.public_id not in stranger.get(league).text
    assert stranger.get(guest).status_code == 405


@pytest.mark.parametrize("switch", ["is_demo", "races_on_web", "is_public"])
def test_only_a_public_demo_with_the_switch_on_takes_guests(client, club, guest, switch):
    leagues.update_league(league=club.league, actor=club.actor, **{switch: False})
    assert (client.post(guest).status_code, guest in client.get("/").text) == (404, False)
    assert not WebRace.objects.exists()


def test_too_many_guest_races_from_one_network_have_to_wait(client, guest):
    for _race in range(30):
        throttle.count_guest_race(address="127.0.0.1")
    page = client.post(guest)
    assert (page.status_code, "Try again in 60 minutes" in words(page)) == (429, True)
    assert int(page["Retry-After"]) > 3500
    assert not WebRace.objects.exists()
