"""What the commissioner does to a round elsewhere, while it is on the web."""

from dataclasses import replace

import pytest
from django.utils import timezone

import engine
from league.models import Change, Circuit
from league.services import entries, people, rounds, seasons
from qualifying.services import attendance, grid
from races.services.cars import set_race_weather
from races.services.desk import reopen_step
from races.steps import Step
from races.web.models import Stage
from races.web.services import stewarding
from tests.club import refused
from tests.races.web.conftest import start
from tests.races.web.playing import catch_up, open_round

pytestmark = pytest.mark.slow


def test_postponing_the_round_pauses_its_race_once(club, evening):
    playing = open_round(club, bots_for="Bo Cleo Dev")
    evening.do(rounds.postpone_round, date=None, note="Flu")
    catch_up()
    assert playing.web.paused_at
    assert playing.race.error == "the round has been postponed."
    playing.do(stewarding.resume, actor=club.actor)
    Change.objects.filter(code=Change.Code.ROUND_POSTPONED).update(due_at=timezone.now())
    catch_up()
    assert not playing.web.paused_at


def test_a_round_that_was_postponed_earlier_can_be_raced(club, evening):
    evening.do(rounds.postpone_round, date=None, note="Flu")
    playing = open_round(club)
    catch_up()
    assert not playing.web.paused_at


def test_reopening_qualifying_lets_the_last_lap_be_rerun(club, evening):
    evening.qualify(Ana=9, Bo=10, Cleo=11, Dev=12)
    playing = open_round(club, bots_for="Ana Bo Cleo").until(Stage.TYRES)
    evening.rule(evening.night.laps[-1].lap, "rerun")
    evening.do(reopen_step, step=Step.QUALIFYING)
    catch_up()
    assert (playing.stage, playing.due.kind, str(playing.due.seat)) == ("qualifying", "lap", "Dev")
    playing.until(Stage.TYRES)
    assert (len(evening.night.laps), playing.due.kind) == (5, "tyres")


def test_t1_tyres_are_chosen_again_if_the_desk_changes_the_weather(club, evening):
    evening.format(rules=engine.WEB)
    evening.do(set_race_weather, weather="sun")
    playing = open_round(club, bots_for="Bo Dev").until(Stage.TYRES)
    playing.play("soft")
    evening.do(set_race_weather, weather="rain")
    catch_up()
    assert sorted(str(each.seat) for each in playing.open) == ["Ana", "Cleo"]
    assert playing.seat("Bo").tyres == "wet"


def test_the_d20s_that_the_desk_has_not_rolled_are_rolled(club, evening):
    evening.format(rules=engine.WEB)
    evening.do(grid.roll_for_grid, rolls={club.named("Ana"): [7], club.named("Bo"): [7]})
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.TYRES)
    rolls = {runner.driver.name: runner.grid_rolls for runner in evening.night.starters}
    drawn = {str(seat): playing.web.draws[f"grid:{seat.label}"] for seat in playing.web.seats.all()}
    assert rolls == drawn | {name: [7, *drawn[name]] for name in ("Ana", "Bo")}
    assert evening.grid.split() == sorted(rolls, key=rolls.get, reverse=True)


def test_q1_a_reserve_for_a_bots_driver_is_driven_by_the_bot(club, evening):
    entries.enter_driver(season=club.season, name="Eli", team=None, reserve=True, actor=club.actor)
    playing = open_round(club, bots_for="Bo Cleo Dev")
    evening.do(attendance.field_reserve, reserve=club.named("Eli"), replaces=club.named("Dev"))
    catch_up()
    assert playing.seat("Eli").points
    assert [str(each.seat) for each in playing.open] == ["Ana"]


def test_d3_a_race_with_no_timed_laps_has_its_circuits_temperature(club, evening):
    evening.format(rules=replace(engine.WEB, temperature_in_race=True))
    oven = people.add(
        model=Circuit, league=club.league, name="Oven", temperature=35, actor=club.actor
    )
    evening.do(rounds.update_round, circuit=oven)
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    assert playing.web.setup.temperature == 35


def test_a_driver_who_leaves_the_season_before_the_start_does_not_race(club, evening):
    evening.format(rules=engine.WEB)
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.TYRES)
    entries.remove_entry(entry=club.named("Dev").entries.get(), actor=club.actor)
    catch_up()
    playing.until(Stage.RACING)
    assert sorted(car["name"] for car in playing.race.setup["cars"]) == ["Ana", "Bo", "Cleo"]
    assert len(playing.scene().entrants) == 3


@pytest.mark.parametrize("whole_season", [False, True])
def test_a_round_is_not_deleted_until_its_race_has_shown_its_secret(club, evening, whole_season):
    def delete():
        if whole_season:
            return seasons.delete_season(season=club.season, actor=club.actor)
        return rounds.delete_round(round_=club.round(1), actor=club.actor)

    evening.format(rules=engine.WEB)
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.RACING)
    with refused("being_raced", "round 1 is being raced on the web"):
        delete()
    rounds.delete_round(round_=club.round(2), actor=club.actor)
    playing.do(stewarding.call_off, reason="Wrong circuit", actor=club.actor)
    assert playing.race.fair_dice["secret"] == "test"
    delete()
    assert not club.league.races.exists()


@pytest.mark.parametrize("in_a_round", [False, True])
def test_a_bot_takes_over_from_a_player_who_is_archived_in_mid_race(club, evening, in_a_round):
    evening.format(rules=engine.WEB)
    playing = open_round(club).until(Stage.RACING) if in_a_round else start(club)
    leaver = playing.due.seat.player
    people.update(named=leaver, archived=True, actor=club.actor)
    catch_up()
    assert playing.due.seat.player != leaver
    assert {seat.bot for seat in playing.web.seats.filter(player=leaver)} == {"club"}
    assert {seat.bot for seat in playing.web.seats.exclude(player=leaver)} == {""}
