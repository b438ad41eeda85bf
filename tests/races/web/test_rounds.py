"""A league round on the web, from building the cars to the standings."""

import datetime as dt
import json
from dataclasses import replace

import pytest
from django.utils import timezone

import engine
from engine.rules import GridMethod
from league.models import Change, Ruling
from league.services import people, rounds, rulings
from qualifying.services import conditions
from races.replays import stored_record
from races.steps import DeskProgress
from races.web.models import Run, Stage, WebRace
from races.web.services import seats, stewarding
from races.web.services.deciding import Answer
from tests.club import refused
from tests.races.bots import SMALL
from tests.races.web.playing import catch_up, open_round

pytestmark = pytest.mark.slow


def test_a_round_goes_from_the_cars_to_the_standings_with_nothing_typed(club, evening):
    playing = open_round(club, bots_for="Bo Dev").until(Stage.DONE)

    order = [placing["name"] for placing in playing.race.classification]
    assert sorted(order) == ["Ana", "Bo", "Cleo", "Dev"]
    finished = [p["name"] for p in playing.race.classification if p["status"] == "finished"]
    assert [club.points()[name] for name in finished] == [10, 6, 4, 3][: len(finished)]
    published = evening.night.results[1]
    assert (published.verified, published.simulated) == (True, False)
    assert [car["name"] for car in playing.race.setup["cars"]] == evening.grid.split()
    assert set(DeskProgress(evening.night).states.values()) == {"done"}
    laps = {each.runner.driver.name: each.lap for each in evening.night.laps}
    assert {name: (lap.by_bot, bool(lap.time)) for name, lap in laps.items()} == {
        "Ana": (False, True),
        "Bo": (True, False),
        "Cleo": (False, True),
        "Dev": (True, False),
    }
    text = engine.write_record(stored_record(playing.race))
    assert [placing.name for placing in engine.verify(text)] == order
    streams = [draw["stream"] for draw in json.loads(text)["fair_dice"]["draws"]]
    assert streams == ["weather:qualifying", "weather:race", "lap:1", "lap:2", "lap:3", "lap:4"]


def test_laps_are_run_in_running_order_which_follows_the_last_result(club, evening):
    club.publish(1, "Dev Ana Cleo Bo")
    playing = open_round(club, number=2, bots_for="Ana Bo Cleo").until(Stage.TYRES)
    assert [str(run.seat) for run in playing.web.runs.all()] == ["Dev", "Ana", "Cleo", "Bo"]


@pytest.mark.parametrize(("is_on", "least"), [(True, 9_000), (False, None)])
def test_q6_the_server_is_the_stopwatch_unless_the_season_turns_it_off(club, evening, is_on, least):
    evening.format(web_stopwatch=is_on)
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.QUALIFYING, "gear")
    Run.objects.update(began_at=timezone.now() - dt.timedelta(seconds=90))
    playing.until(Stage.TYRES)
    time = evening.night.laps[0].lap.time
    assert least <= time < least + 3_000 if is_on else time is None


def test_no_weather_is_rolled_until_every_car_is_built_and_every_word_is_in(club, evening):
    playing = open_round(club, bots_for="Bo Dev")
    playing.play(Answer(word="  chi  cane "))
    assert (playing.stage, evening.night.session.weather) == (Stage.BUILDING, "")
    playing.play(Answer(word="apex"))
    assert (playing.stage, playing.web.words) == (Stage.QUALIFYING, ["chi cane", "apex"])
    assert [evening.night.session.weather_roll] == playing.web.draws["weather:qualifying"]


def test_c2_a_car_of_too_many_points_is_refused_and_can_be_built_again(club):
    playing = open_round(club, bots_for="Bo Dev")
    with refused("illegal_car", "the car has 21 points"):
        playing.play(Answer(car=engine.Car(tyres=7)))
    playing.play(Answer(car=engine.Car(tyres=7, body=2)))
    playing.do(seats.rebuild_car, seat=playing.seat("Ana"), person=playing.person("Pat"))
    assert [str(each.seat) for each in playing.open] == ["Cleo", "Ana"]
    playing.play(Answer(car=engine.Car(tyres=5, engine=4)), decision=playing.open[1])
    playing.until(Stage.RACING)
    cars = {car["name"]: car["points"] for car in playing.race.setup["cars"]}
    assert engine.Car(**cars["Ana"]) == engine.Car(tyres=5, engine=4)


def test_with_a_starting_time_it_waits_for_it_and_then_waits_for_nobody(club):
    playing = open_round(club, bots_for="Bo Dev", starts_at=timezone.now() + dt.timedelta(hours=1))
    playing.play()
    playing.play()
    assert playing.stage == Stage.BUILDING
    playing.do(seats.rebuild_car, seat=playing.seat("Ana"), person=playing.person("Pat"))
    playing.do(stewarding.start_now, actor=club.actor)
    assert (playing.stage, playing.due.kind, str(playing.due.seat)) == ("qualifying", "lap", "Ana")


def test_it_waits_for_a_pit_choice_and_each_car_gets_a_box_of_its_stand(club, evening):
    evening.open_pits(2, 2)
    playing = open_round(club, bots_for="Ana Bo Cleo")
    playing.play()
    assert playing.stage == Stage.BUILDING
    evening.pick(1)
    catch_up()
    boxes = {car["name"]: car["box"] for car in playing.until(Stage.RACING).race.setup["cars"]}
    assert boxes == {"Ana": 4, "Bo": 7, "Cleo": 2, "Dev": 3}


def test_the_desks_own_weather_and_grid_penalties_hold(club, evening):
    evening.do(conditions.set_weather, weather="rain")
    club.rule(Ruling.Effect.GRID_PENALTY, "Ana", 1, places=4)
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.QUALIFYING)
    assert playing.scene().weather == "rain"
    playing.until(Stage.RACING)
    assert "weather:qualifying" not in playing.web.draws
    assert [car["name"] for car in playing.race.setup["cars"]] == evening.grid.split()


def test_a_driver_marked_absent_in_mid_lap_leaves_and_the_next_is_called(club, evening):
    playing = open_round(club, bots_for="Bo Dev").until(Stage.QUALIFYING, "gear")
    withdrawn = playing.due
    evening.mark("Ana", "absent")
    catch_up()
    assert (playing.due.kind, str(playing.due.seat)) == ("lap", "Cleo")
    with refused("turn_withdrawn"):
        playing.play("1", decision=withdrawn)
    assert len(playing.until(Stage.DONE).race.classification) == 3


def test_a_rerun_has_dice_of_its_own(club, evening):
    playing = open_round(club, bots_for="Bo Dev").until(Stage.QUALIFYING, "lap", "Cleo")
    evening.rule(evening.night.laps[0].lap, "rerun")
    catch_up()
    playing.until(Stage.RACING)
    runs = [(run.number, str(run.seat)) for run in playing.web.runs.all()]
    assert runs == [(1, "Ana"), (2, "Bo"), (3, "Ana"), (4, "Cleo"), (5, "Dev")]
    assert len(playing.race.qualifying_laps) == 4


def test_a_grid_by_d20_is_rolled_from_the_same_secret(club, evening):
    evening.format(rules=replace(engine.WEB, grid=GridMethod.D20))
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    rolls = {str(s): playing.web.draws[f"grid:{s.label}"] for s in playing.web.seats.all()}
    assert evening.grid.split() == sorted(rolls, key=rolls.get, reverse=True)


def test_a_cancelled_round_pauses_the_race_until_it_is_put_back(club):
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    rounds.cancel_round(round_=club.round(1), note="Storm", actor=club.actor)
    catch_up()
    assert "round 1 is cancelled" in playing.race.error
    with refused("paused"):
        playing.play()
    rounds.reinstate_round(round_=club.round(1), actor=club.actor)
    playing.do(stewarding.resume, actor=club.actor)
    assert playing.until(Stage.DONE).web.is_published


def test_a_result_that_the_round_refuses_is_kept_and_can_be_offered_again(club, evening):
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    ban = club.rule(Ruling.Effect.RACE_BAN, "Dev", 1)
    playing.until(Stage.DONE)
    assert "Dev is banned" in playing.race.error
    assert evening.night.results[1] is None
    rulings.withdraw_ruling(ruling=ban, reason="Meant for round 2", actor=club.actor)
    playing.do(stewarding.resume, actor=club.actor)
    assert (playing.race.error, evening.night.results[1].rows.count()) == ("", 4)


def test_a_round_is_opened_once_and_only_if_it_can_be_raced(club):
    with refused("grid_size", "1 to 3 cars, and the round has 4"):
        open_round(club, board=SMALL.replace(" s1.L2 s1.R1", ""))
    club.publish(2, "Ana Bo")
    with refused("raced_otherwise"):
        open_round(club, number=2)
    open_round(club)
    with refused("already_open"):
        open_round(club)
    assert WebRace.objects.count() == 1


def test_turns_stay_out_of_the_leagues_log(club):
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    entries = Change.objects.count()
    playing.play()
    playing.play()
    assert Change.objects.count() == entries


def test_a_bot_drives_for_a_player_who_has_left_the_club(club):
    people.update(named=club.league.players.get(name="Sam"), archived=True, actor=club.actor)
    assert [str(each.seat) for each in open_round(club).open] == ["Ana", "Bo"]
