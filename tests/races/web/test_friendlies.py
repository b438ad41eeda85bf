"""Friendlies and practice need no season, and leave the league as it was."""

import datetime as dt
from dataclasses import replace

import pytest
from django.utils import timezone

import engine
from league.models import Change, Heat
from league.services import leagues
from races.models import Race
from races.replays import stored_record
from races.web.models import Stage
from races.web.people import Person, person_for
from races.web.services import opening
from tests.club import refused
from tests.races.bots import SMALL
from tests.races.web.conftest import PLAIN
from tests.races.web.playing import Playing, open_friendly, switch_on

BOARD = engine.load_board(SMALL)


@pytest.mark.slow
def test_a_friendly_has_its_own_qualifying_and_never_touches_the_standings(club):
    revision = club.season.revision
    playing = open_friendly(club, "Pat", bots=2, rules=replace(engine.PROUT, laps=1))
    seats = [each.seat for each in playing.until(Stage.TYRES).scene().entrants]
    totals = [seat.total or 99 for seat in seats]
    assert totals == sorted(totals)
    assert totals[0] < 99
    race = playing.until(Stage.DONE).race
    assert [car["name"] for car in race.setup["cars"]] == list(map(str, seats))
    assert len(engine.verify(engine.write_record(stored_record(race)))) == 3
    assert (club.season.revision, Heat.objects.count()) == (revision, 0)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["rookie", "ace"])
def test_practice_is_against_the_chosen_bot_and_is_not_logged(club, bot):
    switch_on(club)
    entries, pat = Change.objects.count(), club.league.players.get(name="Pat")
    web = opening.open_practice(player=pat, board=BOARD, bots=1, bot=bot, rules=PLAIN)
    race = Playing(web).until(Stage.DONE).race
    assert sorted(crew["bot"] for crew in race.crews) == ["", bot]
    assert Change.objects.count() == entries


def test_only_a_players_latest_practice_is_kept(club):
    friendly = open_friendly(club, rules=PLAIN).race
    pat, sam = club.league.players.all()
    others = opening.open_practice(player=sam, board=BOARD, bots=0).race
    own = [opening.open_practice(player=pat, board=BOARD, bots=0).race for _race in range(6)]
    assert set(Race.objects.all()) == {friendly, others, *own[1:]}


def test_a_guest_of_the_demo_is_on_the_grid_at_once_and_only_in_their_own_race(club):
    switch_on(club)
    with refused("not_the_demo"):
        opening.open_for_guest(league=club.league, board=BOARD)
    leagues.update_league(league=club.league, is_demo=True, actor=club.actor)
    (web, link), (other, _link) = (
        opening.open_for_guest(league=club.league, board=BOARD) for _guest in range(2)
    )
    assert (web.race.stage, str(Playing(web).due.seat)) == (Stage.RACING, "Guest")
    assert (person_for(web, link), person_for(other, link)) == (Person(None), None)


def test_a_league_that_has_not_switched_it_on_has_no_races(club):
    with refused("web_off"):
        opening.open_practice(player=club.league.players.first(), board=BOARD, bots=1)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"bots": 4}, "grid_size"),
        ({"players": ""}, "no_players"),
        ({"rules": replace(PLAIN, laps=21)}, "laps"),
        ({"turn_seconds": 9}, "turn_limit"),
        ({"turn_seconds": 8 * 86_400}, "turn_limit"),
        ({"quiet_from": dt.time(23)}, "quiet_hours"),
        ({"quiet_from": dt.time(8), "quiet_until": dt.time(8)}, "quiet_hours"),
        ({"starts_at": timezone.now() - dt.timedelta(days=1)}, "starts_in_past"),
    ],
)
def test_a_race_that_cannot_be_run_is_refused_and_leaves_nothing(club, options, code):
    with refused(code):
        open_friendly(club, **{"rules": PLAIN} | options)
    assert not Race.objects.exists()


def test_rules_that_no_car_can_meet_pause_the_race_and_say_why(club):
    playing = open_friendly(club, "Pat", bots=1, rules=replace(engine.PROUT, car_points=99))
    assert playing.web.paused_at
    assert "must have 99" in playing.race.error
