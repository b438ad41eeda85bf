"""Playing from the plain forms, with no script."""

import datetime as dt
import re
from dataclasses import replace

import pytest
from django.utils import timezone

from engine import Car
from engine.rules import WEB
from races.web.models import Stage
from races.web.services import stewarding
from races.web.tasks import run_web_races
from tests.clubsite.play.racing.pages import answer, between_turns, due_link, link, options, said
from tests.races.bots import SMALL
from tests.races.web.conftest import start
from tests.races.web.playing import open_friendly, open_round

PLAIN = replace(WEB, laps=2, weather=False)


@pytest.mark.slow
def test_a_round_is_played_from_the_forms_alone_by_a_player_with_two_cars(client, club):
    playing = open_round(club, bots_for="Cleo Dev")
    page, asked = client.get(link(playing, "Pat")), set()
    while playing.stage != Stage.DONE:
        due = playing.due
        assert f"<title>Your turn: {due.seat} " in page.text
        asked.add((str(due.seat), due.kind))
        option = playing.sensible().option
        assert due.kind == "car" or option in options(page)
        page = answer(page, option=option)
    kinds = ("car", "lap", "gear", "move", "tyres")
    assert asked >= {(name, kind) for name in ("Ana", "Bo") for kind in kinds}
    assert re.search(r"Ana (finishes|[a-z, ]*out)", said(page))
    assert len(club.points()) == 4


@pytest.mark.slow
def test_a_car_of_too_many_points_comes_back_as_it_was_typed(client, club):
    playing = open_round(club, bots_for="Bo Dev")
    page = answer(client.get(link(playing, "Pat")), tyres=7, word="apex")
    assert "The car has 21 points, and must have 20." in said(page)
    answer(page, body=2)
    seat = playing.seat("Ana")
    assert (Car(**seat.points), seat.word) == (Car(tyres=7, body=2), "apex")


@pytest.mark.slow
def test_a_car_can_be_changed_until_the_start_and_a_bad_change_leaves_it_alone(client, club):
    starts_at = timezone.now() + dt.timedelta(days=2)
    playing = open_round(club, bots_for="Bo Dev", starts_at=starts_at)
    page = answer(client.get(link(playing, "Pat")))
    assert "Change my car" in said(page)
    assert f"It starts on {starts_at:%A} {starts_at.day} " in said(page)

    def change(car):
        return between_turns(client, playing, "Pat", "rebuild", car="Ana", **car._asdict())

    assert change(Car(tyres=5, engine=4)).status_code == 200
    assert change(Car(tyres=9)).status_code == 409
    assert Car(**playing.seat("Ana").points) == Car(tyres=5, engine=4)
    playing.until(Stage.BUILDING).play()
    playing.do(stewarding.start_now, actor=club.actor)
    assert "the car cannot be changed" in said(change(Car()))


def test_with_standard_cars_only_the_word_is_asked_for(client, club):
    playing = open_friendly(club, rules=replace(PLAIN, built_cars=False))
    page = client.get(link(playing, "Pat"))
    assert "nothing to build" in said(page)
    answer(page, word="apex")
    assert (Car(**playing.seat("Pat").points), playing.seat("Pat").word) == (Car(), "apex")


def test_t2_each_kind_of_tyres_says_what_it_does_in_the_rain(client, club):
    board = "weather rain=1-20\n" + re.sub(r"weather.*\n", "", SMALL)
    playing = open_friendly(club, rules=WEB, board=board).until(Stage.TYRES)
    text = said(client.get(link(playing, "Pat")))
    assert "Weather: Rain" in text
    assert "Hard Slide 3 cells in corners. Overshooting costs 1 a cell." in text
    assert "Wet Slide 1 cell in corners. Overshooting costs 1 a cell." in text


@pytest.mark.slow
def test_a_lap_shows_its_rolls_the_total_to_beat_and_the_servers_stopwatch(client, club):
    playing = open_round(club, bots_for="Ana Bo Dev").until(Stage.QUALIFYING, "move")
    page = client.get(link(playing, "Sam"))
    best = min(playing.seat(name).total or 99 for name in ("Ana", "Bo"))
    assert f"Rolls 1 Penalties 0 To beat {best} Stopwatch" in said(page)
    began = playing.web.runs.get(is_over=False).began_at
    assert f'data-since="{round(began.timestamp() * 1000)}"' in page.text


@pytest.mark.slow
def test_g1_each_gear_shows_every_face_of_its_die_and_where_it_lands(client, playing):
    page = client.get(due_link(playing))
    assert options(page) == ["1", "2"]
    faces = re.search(r'id="faces-2".*?</ul>', page.text)[0]
    assert re.findall(r'data-roll="(\d+)"', faces) == ["2", "3", "4"]
    assert '<g class="landing" data-gear="2"><g class="mark ' in page.text


@pytest.mark.slow
def test_a_move_that_puts_the_car_out_is_asked_about_first(client, club):
    playing = open_friendly(club, "Pat", rules=replace(PLAIN, laps=9)).until(Stage.RACING)
    page = client.get(link(playing, "Pat"))
    while not (fatal := re.search(r'value="([^"]+)"[^>]*data-risk="out"', page.text)):
        page = answer(page, option=options(page)[-1 if playing.due.kind == "gear" else 0])
    due = playing.due
    page = answer(page, option=fatal[1])
    assert "This move puts the car out" in said(page)
    assert (options(page), playing.due) == ([fatal[1]], due)
    assert re.search("Pat (crashes out|runs out of tyres)", said(answer(page, option=fatal[1])))


@pytest.mark.slow
def test_p4_a_stop_is_a_kind_of_tyres_and_a_choice_of_repairs(client, club):
    playing = open_friendly(club, "Pat", rules=replace(PLAIN, laps=9)).until(Stage.RACING)
    while playing.due.kind != "service":
        call = playing.scene("Pat").own_call
        offers = [o for o in call.options if getattr(o, "pits", False)]
        if call.entrant.car.points.brakes == 3:
            offers = [o for o in call.options if call.how and o.brakes == 1]
        playing.play(offers[0].id if offers else None)
    page = client.get(link(playing, "Pat"))
    assert options(page) == ["hard", "soft", "wet"]
    assert '<option value="+brakes">Brakes +1</option>' in page.text
    answer(page, option="soft", repairs="+brakes")
    car = playing.scene().entrants[0].car
    assert (car.tyres, car.repairs) == ("soft", 1)


@pytest.mark.slow
def test_a_second_tab_is_told_why_and_shown_the_roll(client, playing):
    tab = client.get(due_link(playing))
    first, second = answer(tab, option="2"), answer(tab, option="1")
    assert second.status_code == 409
    assert "That turn has been played already" in said(second)
    assert options(second) == options(first)


@pytest.mark.slow
def test_a_move_after_the_deadline_is_told_so(client, club):
    playing = start(club, turn_seconds=60)
    page = client.get(due_link(playing))
    assert f'data-until="{round(playing.due.deadline.timestamp() * 1000)}"' in page.text
    playing.run_out()
    run_web_races()
    assert "Time had run out, and a bot played that turn." in said(answer(page, option="2"))


@pytest.mark.slow
def test_a_pause_a_disqualification_and_calling_off_each_say_so(client, club, playing):
    address, seat = due_link(playing), playing.due.seat
    page = client.get(address)
    playing.do(stewarding.pause, actor=club.actor)
    page = answer(page, option="2")
    assert "The race is paused." in said(page)
    assert 'id="decision"' not in page.text
    playing.do(stewarding.disqualify, seat=seat, reason="Loaded dice", actor=club.actor)
    assert f"{seat} is disqualified: Loaded dice" in said(client.get(address))
    playing.do(stewarding.call_off, reason="Power cut", actor=club.actor)
    assert "The race was called off Power cut" in said(client.get(address))


@pytest.mark.slow
def test_orders_are_left_and_cancelled_and_a_bot_takes_the_car_and_gives_it_back(client, playing):
    name = "Sam" if str(playing.due.seat) == "Pat" else "Pat"
    between_turns(client, playing, name, "orders", gears=["2", "", ""], aim="")
    assert (playing.seat(name).gears, playing.seat(name).aim) == ([2], "")
    page = between_turns(client, playing, name, "orders", gears=["2", "", "4"])
    assert (page.status_code, playing.seat(name).gears) == (400, [2])
    assert "leave no gaps" in said(page)
    between_turns(client, playing, name, "cancel", gears=["2"])
    assert playing.seat(name).gears == []
    assert f"A bot is driving for {name}." in said(between_turns(client, playing, name, "bot"))
    between_turns(client, playing, name, "back")
    assert playing.seat(name).bot == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    "posted",
    [
        {},
        {"turn": "x"},
        {"turn": "9" * 30},
        {"turn": 1, "option": "\0"},
        {"do": "fly", "seat": "x"},
    ],
)
def test_a_mangled_form_is_refused_in_words(client, playing, posted):
    page = client.post(due_link(playing), posted)
    assert page.status_code == 400
    assert "Nothing was done." in said(page)
