import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from django.urls import reverse
from django.utils import timezone

from engine.rules import GridMethod
from league.services import leagues, people, rounds
from races.web.models import WebRace
from tests.club import Club
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.web_races.shortcuts import latest, link
from tests.night import Evening
from tests.races.bots import SMALL, queue
from tests.races.web.playing import open_round


def form(panel, club, number=1):
    return visit(panel, "race_on_web", club.season, club.round(number))


def everyday_pages(panel, club):
    first = (club.season, club.round(1))
    return {
        "home": visit(panel, "index"),
        "season": visit(panel, "season", club.season),
        "rules": visit(panel, "format", club.season),
        "links": visit(panel, "links", club.season),
        "round": visit(panel, "edit_round", *first),
        "desk": visit(panel, "desk_attendance", *first),
        "player": panel.get(link(club, "Pat")),
    }


@pytest.mark.slow
def test_a_league_sees_nothing_of_it_until_it_is_switched_on(panel, club):
    def offering():
        pages = everyday_pages(panel, club)
        return [n for n, p in pages.items() if "on the web" in p.text or "Practice" in p.text]

    assert offering() == []
    assert "is switched off in the league" in words(send(form(panel, club)))
    send(visit(panel, "league_league_change", club.league.pk), races_on_web="on")
    assert offering() == ["home", "season", "rules", "links", "round", "desk", "player"]


@pytest.mark.slow
def test_the_stopwatch_is_a_race_rule_that_is_kept_while_the_switch_is_off(
    panel, club, evening, docks
):
    assert evening.night.format.web_stopwatch
    send(visit(panel, "format", club.season), web_stopwatch=None)
    assert not evening.night.format.web_stopwatch
    send(visit(panel, "format", club.season), web_stopwatch="on")
    leagues.update_league(league=club.league, races_on_web=False, actor=club.actor)
    send(visit(panel, "format", club.season), laps=2)
    assert (evening.night.format.web_stopwatch, evening.night.rules.laps) == (True, 2)


@pytest.mark.slow
def test_the_form_as_it_comes_opens_a_live_round_on_the_circuits_own_board(panel, club, docks):
    page = send(form(panel, club))
    web = latest().web
    assert (web.pace, web.turn_seconds, web.quiet_from, web.starts_at) == ("live", 60, None, None)
    assert (web.race.board, web.race.bot, web.site_address) == (SMALL, "club", "http://testserver")
    assert "Building the cars" in words(page)


@pytest.mark.slow
def test_a_slow_round_has_quiet_hours_and_starts_by_the_leagues_clocks(panel, club, docks):
    leagues.update_league(league=club.league, time_zone="Asia/Tokyo", actor=club.actor)
    day = timezone.localdate() + dt.timedelta(days=3)
    bots = [club.named("Bo").public_id, club.named("Dev").public_id]
    send(form(panel, club), pace="slow", starts_at=f"{day}T20:30", bots_for=bots, bot="rookie")
    web = latest().web
    assert (web.turn_seconds, web.quiet_from, web.quiet_until) == (43200, dt.time(23), dt.time(8))
    assert web.starts_at == dt.datetime.combine(day, dt.time(20, 30), ZoneInfo("Asia/Tokyo"))
    assert [seat.bot for seat in web.seats.all()] == ["", "rookie", "", "rookie"]


@pytest.mark.slow
def test_bad_input_is_named_and_opens_nothing(panel, club, docks):
    page, stranger = form(panel, club), Club("Other", "lee").named("Ana")
    for typed, saying in (
        ({"board": "../harbour"}, "Select a valid choice"),
        ({"pace": "warp"}, "Select a valid choice"),
        ({"live_turn": "1"}, "Select a valid choice"),
        ({"bot": "genius"}, "Select a valid choice"),
        ({"bots_for": stranger.public_id}, "Select a valid choice"),
        ({"pace": "slow", "quiet_until": ""}, "Quiet hours need two different times"),
        ({"pace": "slow", "quiet_from": "25:00"}, "Enter a valid time"),
        ({"starts_at": "soon"}, "Enter a valid date/time"),
        ({"starts_at": "0001-01-01T00:00"}, "That time has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "Choose a time within a year"),
    ):
        assert saying in words(send(page, **typed)), typed
    assert not WebRace.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda club: club.publish(1, "Ana Bo"), "The round has a result"),
        (
            lambda club: rounds.cancel_round(round_=club.round(1), note="Snow", actor=club.actor),
            "Round 1 is cancelled",
        ),
    ],
)
def test_a_round_that_cannot_be_raced_is_not_offered_and_says_why(
    panel, club, docks, spoil, saying
):
    page = form(panel, club)
    spoil(club)
    assert saying in words(send(page))
    for name in ("season", "round", "desk"):
        assert page.request["PATH_INFO"] not in everyday_pages(panel, club)[name].text


@pytest.mark.slow
def test_the_form_sent_twice_opens_one_race_and_leads_to_it(panel, club, docks):
    page = form(panel, club)
    first, second = send(page), send(page)
    assert first.redirect_chain == second.redirect_chain
    assert "This round is being raced already" in words(second)
    assert form(panel, club).url == first.redirect_chain[0][0]
    assert WebRace.objects.count() == 1


def test_the_form_says_who_will_not_be_told_of_their_turn(panel, club, docks, settings):
    assert "This site sends no mail" in form(panel, club).text
    settings.EMAIL_HOST = "mail.invalid"
    pat = club.league.players.get(name="Pat")
    people.update(named=pat, email="pat@example.org", actor=club.actor)
    text = words(form(panel, club))
    assert "tells them of their turn: Sam Start time" in text
    assert "Only this computer" not in text
    settings.SITE_ADDRESS = "http://127.0.0.1:8000"
    assert "Only this computer" in form(panel, club).text


@pytest.mark.slow
def test_a_rounds_pages_lead_to_its_race_even_once_the_switch_is_off(panel, club):
    race = open_round(club).race
    leagues.update_league(league=club.league, races_on_web=False, actor=club.actor)
    steward = reverse("admin:steward", args=[club.league.slug, race.public_id])
    for name in ("desk_attendance", "desk_result", "result", "edit_round", "delete_round"):
        page = visit(panel, name, club.season, club.round(1))
        assert (page.text.count("is being raced on the web"), steward in page.text) == (1, True)
    assert "being raced" not in visit(panel, "result", club.season, club.round(2)).text
    home = visit(panel, "index").text
    assert ("Steward round 1" in home, "Enter the result of round 1" in home) == (True, False)
    assert "Being raced on the web" in visit(panel, "season", club.season).text
    assert "Start now" in panel.get(steward).text


def test_a_race_on_the_web_is_not_among_a_rounds_simulations(panel, club):
    race, preview = open_round(club).race, queue(Evening(club), preview=True)
    listed = visit(panel, "simulate", club.season, club.round(1)).context["races"]
    assert list(listed) == [preview]
    assert visit(panel, "race", club.season, club.round(1), race).status_code == 404


@pytest.mark.slow
def test_a_friendly_needs_no_season(panel, club, docks):
    club.season.delete()
    pat = club.league.players.get(name="Pat")
    page = visit(panel, "friendly", club.league.slug)
    send(page, players=[pat.public_id], bots=2, laps=4, rules="web", qualifying="on", bot="ace")
    web = latest().web
    assert [str(seat) for seat in web.seats.all()] == ["Pat", "Bot 2", "Bot 3"]
    assert (web.rule_set.name, web.rule_set.grid, web.laps) == ("web", GridMethod.TIMED_LAP, 4)
    assert (web.race.board, web.race.bot, web.race.round) == (SMALL, "ace", None)
    assert web.race.public_id in visit(panel, "index").text


@pytest.mark.slow
def test_a_friendly_follows_the_latest_seasons_rules_and_refuses_a_bad_field(
    panel, club, evening, docks
):
    send(visit(panel, "format", club.season), car_points=25)
    page, pat = visit(panel, "friendly", club.league.slug), club.league.players.get(name="Pat")
    stranger = Club("Other", "lee").league.players.first()
    for typed, saying in (
        ({"players": []}, "Tick at least one player"),
        ({"players": stranger.public_id}, "Select a valid choice"),
        ({"players": "\0"}, "Null characters"),
        ({"bots": 5}, "This board takes 1 to 5 cars, not 6"),
        ({"bots": -1}, "greater than or equal to 0"),
        ({"laps": 21}, "less than or equal to 20"),
        ({"rules": "chess"}, "Select a valid choice"),
    ):
        assert saying in words(send(page, **{"players": pat.public_id} | typed)), typed
    assert not WebRace.objects.exists()
    send(page, players=pat.public_id, qualifying=None)
    rules = latest().web.rule_set
    assert (rules.car_points, rules.grid) == (25, GridMethod.D20)
