"""Whatever could be deleted before still can, with races on the web hanging from it."""

import pytest
from django.urls import reverse

from engine import load_board
from league.models import League
from league.services import leagues
from league.tasks import handle_changes
from races.models import Race
from races.web.services import opening, stewarding
from races.web.tasks import run_web_races
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.web_races.shortcuts import QUICK, page_of
from tests.races.bots import SMALL
from tests.races.web.playing import open_friendly, open_round

pytestmark = pytest.mark.slow


def delete(panel, thing):
    address = reverse(f"admin:league_{thing._meta.model_name}_delete", args=[thing.pk])
    return words(panel.post(address, {"post": "yes"}, follow=True))


def test_the_demo_goes_with_races_of_every_kind(panel, club, evening):
    leagues.update_league(league=club.league, is_demo=True, actor=club.actor)
    open_round(club, number=2, bots_for="Ana Bo Cleo").until("qualifying", "gear")
    evening.format(rules=QUICK)
    assert open_round(club, bots_for="Ana Bo Cleo Dev").web.is_published
    open_friendly(club, rules=QUICK).until("racing")
    opening.open_practice(player=club.league.players.first(), board=load_board(SMALL), bots=1)
    opening.open_for_guest(league=club.league, board=load_board(SMALL))
    panel.post(reverse("admin:remove_demo", args=[club.league.slug]))
    run_web_races()
    assert (League.objects.count(), Race.objects.count()) == (0, 0)


def test_a_league_with_no_results_goes_with_its_races(panel, club):
    open_round(club)
    open_friendly(club, rules=QUICK).until("racing")
    assert "Deleted." in delete(panel, club.league)
    assert not Race.objects.exists()


@pytest.mark.parametrize("what", ["round", "season"])
def test_a_round_or_a_season_goes_with_its_ended_race_but_no_friendly(panel, club, evening, what):
    evening.format(rules=QUICK)
    playing = open_round(club).until("racing")
    friendly = open_friendly(club, rules=QUICK)
    things = (club.season, club.round(1)) if what == "round" else (club.season,)
    assert "Call the race off first" in words(send(visit(panel, f"delete_{what}", *things)))
    playing.do(stewarding.call_off, reason="Wrong night", actor=club.actor)
    assert f"The {what} was deleted" in words(send(visit(panel, f"delete_{what}", *things)))
    run_web_races()
    assert list(Race.objects.all()) == [friendly.race]


def test_a_bot_takes_the_car_of_a_player_who_is_deleted_on_their_turn(panel, club):
    lou = club.league.players.create(name="Lou")
    playing = open_friendly(club, "Pat Lou", rules=QUICK).until("racing", "gear", "Lou")
    assert "Deleted." in delete(panel, lou)
    handle_changes()
    run_web_races()
    assert str(playing.due.seat) == "Pat"
    assert "Lou A bot" in words(page_of(panel, "steward", playing))


def test_a_driver_is_deleted_before_the_start_and_the_race_goes_on(panel, club):
    playing = open_round(club)
    assert "Deleted." in delete(panel, club.named("Dev"))
    assert page_of(panel, "steward", playing).status_code == 200
    playing.do(stewarding.start_now, actor=club.actor)
    assert [each.name for each in playing.scene().entrants] == ["Ana", "Bo", "Cleo"]
    assert playing.stage == "qualifying"


def test_a_driver_who_has_started_the_race_is_kept(panel, club, evening):
    evening.format(rules=QUICK)
    playing = open_round(club).until("racing")
    assert "cannot be deleted" in delete(panel, club.named("Dev"))
    assert "Dev" in page_of(panel, "steward", playing).text
