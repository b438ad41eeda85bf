"""Standing orders that do not fit, and the dangers that the turn screen and the API show."""

import re

import pytest
from django.core import mail

from clubsite.play.racing import choices
from engine.bots.orders import Aim
from league.services import people
from league.tasks import send_emails
from races.web.offers import offers
from races.web.services import seats
from races.web.tasks import run_web_races
from tests.clubsite.play.racing.pages import link, said
from tests.engine.racing import car, race_on
from tests.races.bots import SMALL
from tests.races.web.conftest import start

CANCELLED = "Your standing orders are cancelled."


def leave(playing, name, gears):
    own = {"seat": playing.seat(name), "person": playing.person(name)}
    playing.do(seats.leave_orders, gears=gears, aim=Aim.FURTHEST, **own)


@pytest.fixture
def flat_out(club):
    """Pat, alone on a short board, has ordered one gear up on every turn."""
    playing = start(club, players="Pat", board=SMALL, pace="slow", turn_seconds=3600)
    leave(playing, "Pat", [2, 3, 4, 5, 6])
    return playing


@pytest.mark.slow
def test_orders_stop_at_the_gear_that_the_screen_warns_of_and_say_why(client, flat_out):
    seat, page = flat_out.seat("Pat"), client.get(link(flat_out, "Pat"))
    assert (flat_out.due.kind, flat_out.due.by, seat.gears) == ("gear", "player", [])
    assert f"{CANCELLED} Gear {seat.misfit_gear} could " in said(page)
    tile = re.search(rf'name="option" value="{seat.misfit_gear}".*?</label>', page.text, re.DOTALL)
    assert re.search("[✕⚠]", tile[0])
    flat_out.play()
    assert CANCELLED not in said(client.get(link(flat_out, "Pat")))


@pytest.mark.slow
def test_the_reason_outlasts_a_turn_that_the_clock_played_and_rivals_never_see_it(client, club):
    playing = start(club, turn_seconds=60)
    name = str(playing.due.seat)
    leave(playing, name, [6, 2])
    playing.run_out()
    run_web_races()
    told = f"{CANCELLED} The rules do not let the car take gear 6."
    assert told in said(client.get(link(playing, name)))
    assert CANCELLED not in said(client.get(link(playing, str(playing.due.seat))))


def test_the_email_that_calls_the_player_back_gives_the_reason(club, flat_out, settings):
    settings.EMAIL_HOST = "mail.example"
    people.update(named=flat_out.seat("Pat").player, email="pat@example.org", actor=club.actor)
    send_emails()
    assert f"{CANCELLED} Gear " in mail.outbox[0].body


def test_the_api_gives_the_reason_and_the_same_danger_for_that_gear(client, flat_out):
    secret = flat_out.seat("Pat").player.link.secret
    address = f"/api/v1/races/{flat_out.race.public_id}/"
    scene = client.get(address, headers={"Authorization": f"Bearer {secret}"}).json()
    stopped = scene["cars"][0]["orders_stopped"]
    options = {option["gear"]: option for option in scene["decisions"][0]["options"]}
    assert options[stopped["gear"]]["danger"] == stopped["code"]
    assert stopped["code"] in [face["danger"] for face in options[stopped["gear"]]["faces"]]


def test_g3_a_gear_that_is_free_now_shows_the_chance_of_having_no_safe_gear_next_turn():
    race = race_on(car("Ada", "s2.M15", 4, brakes=0, gearbox=0))
    *_lower, fourth, fifth = choices.gears(offers(race))
    assert (fourth.warned, fifth.free, fifth.out) == (0, 100, 0)
    # A roll of 20 leaves at most 11 cells to the far end of turn 2, and 4th rolls up to 12.
    assert (fifth.warned, fifth.warning) == (10, "No safe gear next turn")
    assert fifth.faces[-1].signs == ["⚠"]
