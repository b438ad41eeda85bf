import json
from dataclasses import replace

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st

from engine.rules import PROUT, WEB, GridMethod
from league.models import Change
from league.services import people, rounds, rulings
from qualifying.models import GridSlot
from qualifying.rules.grid import GridPenalty, apply_grid_penalties, owing_a_d20
from qualifying.rules.places import Move, Place, apply_moves, because
from qualifying.services import conditions, grid
from tests.club import Club, refused
from tests.night import Evening, next_season, reasons
from tests.reference import each_reference
from tests.servers import ROOT, wait_for

INVENTED = sorted((ROOT / "tests" / "qualifying" / "cases").glob("*.csv"))
each_case = pytest.mark.parametrize(
    "case", [*INVENTED, *each_reference("qualifying/league-sheet.csv")], ids=lambda path: path.stem
)


def answers(case):
    return json.loads(case.with_name("grids.json").read_text("utf-8"))[case.stem]


def stored():
    return " ".join(GridSlot.objects.values_list("runner__driver__name", flat=True))


@each_case
def test_each_reference_sheet_gives_its_grid_through_the_command(command, case):
    flags = [f"--{key}={value}" for key, value in answers(case).items() if key != "grid"]
    printed = json.loads(command("grid", case, *flags, "--format", "json"))
    assert [line["driver"] for line in printed["grid"]] == answers(case)["grid"]


@pytest.mark.slow
@each_case
def test_each_reference_sheet_gives_its_grid_through_the_models_and_a_job(
    transactional_db, worker, case
):
    club, expected = Club(empty=True), answers(case)
    rounds.add_round(season=club.season, actor=club.actor)
    evening = Evening(club)
    evening.do(conditions.set_weather, weather="rain" if expected["weather"] == "rain" else "sun")
    evening.do(conditions.set_conditions, temperature=expected.get("temperature"))
    evening.load(case.read_bytes())
    evening.do(grid.set_grid)
    wait_for(lambda: not Change.objects.exclude(due_at=None).exists(), "the grid's job")
    assert stored() == " ".join(expected["grid"])


@pytest.mark.slow
def test_pitfall_18_the_job_sees_what_was_committed_and_nothing_that_was_rolled_back(
    live_club, worker
):
    evening = Evening(live_club)
    laps = evening.qualify(Ana=18, Bo=17)
    wait_for(lambda: stored() == "Bo Ana Cleo Dev", "the grid")
    with transaction.atomic():
        evening.move("grid", "Dev", 1)
        transaction.set_rollback(True)
    with transaction.atomic():
        evening.correct(laps["Ana"], 16)
        assert stored() == "Bo Ana Cleo Dev"
    wait_for(lambda: not Change.objects.exclude(due_at=None).exists(), "the corrected grid")
    assert stored() == "Ana Bo Cleo Dev"


def test_q11_each_place_says_what_decided_it(evening):
    evening.lap("Ana", 16, time=10041)
    evening.lap("Bo", 16, time=10000)
    evening.lap("Cleo", failure="abandoned")
    assert reasons(evening.night.grid) == {
        "Bo": "same total, 0.41 s quicker",
        "Ana": "same total, 0.41 s slower",
        "Cleo": "lap failed: abandoned",
        "Dev": "no lap",
    }


def test_a_correction_moves_the_grid_until_the_start_and_then_only_by_choice(evening):
    laps = evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    evening.correct(laps["Ana"], 19)
    assert evening.grid == "Bo Cleo Dev Ana"
    evening.do(grid.start_race)
    evening.correct(laps["Bo"], 20)
    assert evening.grid == "Bo Cleo Dev Ana"
    evening.do(grid.redo_grid, reason="Miscounted")
    assert evening.grid == "Cleo Dev Ana Bo"


def test_a_race_keeps_the_rules_that_it_started_under_and_the_next_season_inherits_them(
    club, evening
):
    evening.qualify(Ana=15)
    evening.format(rules=replace(PROUT, laps=2))
    evening.do(grid.start_race)
    evening.format(rules=WEB)
    assert (evening.night.rules.laps, evening.night.rules.name) == (2, "prout")
    assert Evening(club, 1, next_season(club)).night.rules == WEB


def test_a_move_on_the_grid_survives_recomputation(evening):
    laps = evening.qualify(Ana=15, Bo=16, Cleo=17, Dev=18)
    evening.move("grid", "Ana", 3, "Coached by a spectator")
    evening.correct(laps["Dev"], 14)
    assert evening.grid == "Dev Bo Ana Cleo"
    assert reasons(evening.night.grid)["Ana"].endswith("moved by kim: Coached by a spectator")


@pytest.mark.slow
def test_a_grid_penalty_waits_for_the_drivers_next_start_and_is_served_once(club):
    club.rule("grid_penalty", "Ana", 1, places=2, reason="Blocking")
    grids = []
    for number, result in enumerate(("Ana Bo", "Bo", "Ana Bo", "Ana Bo"), start=1):
        evening = Evening(club, number)
        evening.mark("Ana", "present" if "Ana" in result else "absent")
        evening.qualify(**{"Ana": 14} if "Ana" in result else {}, Bo=15, Cleo=16, Dev=17)
        club.publish(number, result)
        grids.append(evening.grid)
    assert grids == ["Ana Bo Cleo Dev", "Bo Cleo Dev", "Bo Cleo Ana Dev", "Ana Bo Cleo Dev"]
    why = "lowest total; 2 places lost for Harbour: Blocking"
    assert reasons(Evening(club, 3).night.grid)["Ana"] == why


def test_a_teams_grid_penalty_crosses_into_next_season_and_goes_when_withdrawn(club):
    club.publish(5, "Ana Bo Cleo Dev")
    ruling = club.rule("grid_penalty", "Comet", 5, places=9)
    evening = Evening(club, 1, next_season(club))
    evening.qualify(Ana=14, Bo=15, Cleo=16, Dev=17)
    assert evening.grid == "Cleo Dev Ana Bo"
    rulings.withdraw_ruling(ruling=ruling, reason="On appeal", actor=club.actor)
    assert evening.grid == "Ana Bo Cleo Dev"


@given(
    st.permutations("abcdefgh"), st.dictionaries(st.sampled_from("abcdefghz"), st.integers(1, 12))
)
def test_penalties_and_moves_lose_nobody_and_keep_everyone_else_in_order(order, sent):
    places, why = [Place(name) for name in order], because("late")
    for changed in (
        apply_grid_penalties(places, [GridPenalty(name, n, why) for name, n in sent.items()]),
        apply_moves(places, [Move(name, n, why) for name, n in sent.items()]),
    ):
        ids = [place.id for place in changed]
        assert sorted(ids) == sorted(order)
        assert [name for name in ids if name not in sent] == [n for n in order if n not in sent]


def test_a_d20_grid_is_highest_first_with_ties_rolled_again(club, evening):
    evening.format(rules=WEB)
    rolls = {"Ana": [7, 2], "Bo": [19], "Cleo": [7, 11], "Dev": [8]}
    assert owing_a_d20(list(rolls), rolls | {"Ana": [7], "Dev": []}) == ["Ana", "Dev"]
    evening.do(grid.roll_for_grid, rolls={club.named(name): faces for name, faces in rolls.items()})
    assert (evening.grid, reasons(evening.night.grid)["Cleo"]) == (
        "Bo Dev Cleo Ana",
        "rolled 7, 11",
    )


def test_the_server_rolls_a_d20_grid_until_no_tie_is_left(club, evening):
    ties = {club.named(name): [20] for name in ("Ana", "Bo", "Cleo")}
    evening.do(grid.roll_for_grid, rolls=ties, roll_the_rest=True)
    rolls = {runner.key: runner.grid_rolls for runner in evening.night.starters}
    assert (owing_a_d20(list(rolls), rolls), [own[0] for own in rolls.values()][:3]) == (
        [],
        [20] * 3,
    )


def test_a_grid_may_be_the_standings_reversed_or_typed(club):
    club.publish(1, "Cleo Ana Bo")
    evening = Evening(club, 2)
    evening.format(rules=replace(PROUT, grid=GridMethod.REVERSED_STANDINGS))
    assert evening.grid == "Bo Ana Cleo Dev"
    evening.do(grid.set_grid_method, method="typed")
    with refused("place_twice", "Dev and Bo"):
        evening.do(grid.type_grid, places={club.named("Dev"): 1, club.named("Bo"): 1})
    evening.do(grid.type_grid, places={club.named("Dev"): 1, club.named("Bo"): 2})
    assert evening.grid == "Dev Bo Cleo Ana"


def test_a_driver_who_left_the_season_before_the_start_does_not_come_back_with_it(club, evening):
    evening.qualify(Ana=15, Bo=16, Cleo=17)
    people.update(named=club.named("Dev"), archived=True, actor=club.actor)
    evening.do(grid.start_race)
    assert [runner.driver.name for runner in evening.night.starters] == ["Ana", "Bo", "Cleo"]
