"""What rows score, and which of a competitor's results count."""

from dataclasses import replace
from fractions import Fraction

import pytest

from league.scoring import Row, score
from league.scoring.presets import PRESETS
from league.scoring.rows import Kind, Status
from tests.club import race, refused, rules


def points(rows, table="drivers", **keys):
    return {line.name: line.points for line in getattr(score(rows, rules(**keys)), table)}


def season_of(*places):
    """Bo's place in each round, alone. None is a round that he missed."""
    return [Row(n, "Bo" if place else "Ana", place or 9) for n, place in enumerate(places, start=1)]


def marked(rows, driver, **marks):
    return [replace(row, **marks) if row.driver == driver else row for row in rows]


def test_pitfall_1_a_team_keeps_the_points_of_a_driver_who_moves():
    rows = race(1, "Ana") + race(2, "Ana") + race(3, "Eve Ana@Heron")
    assert points(rows)["Ana"] == 26
    assert points(rows, "teams") == {"Comet": 20, "Heron": 6}


def test_pitfall_2_a_new_round_changes_nothing_about_what_is_dropped():
    assert points(season_of(1, 2, 3, 4), drop_worst=1) == {"Bo": 20}
    (bo,) = score(season_of(1, 2, 3, 4, 2), rules(drop_worst=1)).drivers
    assert (bo.points, [result.round for result in bo.record.counted]) == (26, [1, 2, 3, 5])


def test_pitfall_3_a_total_may_fall_below_zero():
    docked = [
        {"effect": "adjust", "driver": "Cleo", "points": -5},
        {"effect": "adjust", "team": "Heron", "points": -9},
    ]
    standings = score(
        [Row(1, "Cleo", 5, "Heron"), Row(1, "Ana", 9, "Comet")], rules(rulings=docked)
    )
    assert [(line.name, line.points) for line in standings.drivers] == [("Ana", 0), ("Cleo", -3)]
    assert [(line.name, line.points) for line in standings.teams] == [("Comet", 0), ("Heron", -7)]


def test_pitfall_11_case_and_spacing_make_no_new_driver():
    assert points([Row(2, " dev  MARLO", 2), Row(1, "Dev Marlo", 1)]) == {"Dev Marlo": 16}


@pytest.mark.parametrize(
    ("preset", "total"), [("top-six", 26), ("top-eight", 39), ("formula-1", 101)]
)
def test_each_preset_pays_its_whole_scale(preset, total):
    rows = [Row(1, f"Car {place}", place) for place in range(1, 13)]
    assert sum(line.points for line in score(rows, PRESETS[preset]).drivers) == total


def test_a_gap_in_the_positions_is_left_as_it_is():
    assert points([Row(1, "Ana", 1), Row(1, "Bo", 4)]) == {"Ana": 10, "Bo": 3}


def test_the_scale_follows_the_cars_that_started():
    scales = {"3": [5, 3], "4": [8, 4]}
    assert points(race(1, "Ana Bo:out Cleo:dsq Dev:dns"), points_by_starters=scales)["Ana"] == 5
    assert points(race(1, "Ana Bo"), points_by_starters=scales)["Ana"] == 10


def test_a_sprint_has_its_own_scale_and_no_bonuses():
    rows = race(1, "Ana", kind=Kind.SPRINT, pole=True) + race(1, "Bo Ana")
    assert points(rows, sprint_points=[3], pole_points=1, start_points=1)["Ana"] == 3 + 6 + 1


def test_a_retired_car_that_does_not_score_keeps_its_bonuses_and_moves_nobody_up():
    rows = marked(race(1, "Ana:out Bo"), "Ana", pole=True)
    assert points(rows, retired_score=False, pole_points=2) == {"Bo": 6, "Ana": 2}


def test_a_fastest_lap_is_shared_among_all_who_set_it_even_if_some_cannot_score_it():
    rows = race(1, "Ana Bo Cleo:dsq", fastest_lap=True)
    found = points(rows, fastest_lap_points=1, fastest_lap_places=1)
    assert found == {"Ana": 10 + Fraction(1, 3), "Bo": 6, "Cleo": 0}


def test_a_multiplier_is_exact_and_leaves_adjustments_alone():
    bonus = [{"effect": "adjust", "driver": "Ana", "round": 1, "points": 2}]
    assert points(race(1, "Bo Ana"), multipliers={"1": 0.1}, rulings=bonus)["Ana"] == Fraction(
        26, 10
    )


@pytest.mark.parametrize(("rule", "each", "team"), [("split", 5, 10), ("none", 0, 0)])
def test_a_shared_drive_is_one_car(rule, each, team):
    rows = [Row(1, "Ana", 1, "Comet"), Row(1, "Bo", 1, "Comet")]
    assert points(rows, shared_drives=rule) == {"Ana": each, "Bo": each}
    assert points(rows, "teams", shared_drives=rule, best_cars=1) == {"Comet": team}


def test_an_ineligible_co_driver_leaves_the_whole_car_to_the_other():
    rows = [Row(1, "Ana", 1), Row(1, "Bo", 1), Row(1, "Cleo", 2)]
    ruled = [{"effect": "ineligible", "driver": "Bo"}]
    assert points(rows, shared_drives="none", rulings=ruled) == {"Ana": 10, "Cleo": 6, "Bo": 0}


def test_cars_move_up_past_an_ineligible_one_but_not_past_one_with_no_points():
    for effect, behind in (("ineligible", 10), ("no_points", 6)):
        ruled = [{"effect": effect, "driver": "Ana", "round": 1}]
        assert points(race(1, "Ana Cleo"), rulings=ruled) == {"Cleo": behind, "Ana": 0}
        assert points(race(1, "Ana Cleo"), "teams", rulings=ruled) == {"Heron": behind, "Comet": 0}


def test_a_ruling_on_a_team_leaves_the_drivers_alone():
    ruled = [{"effect": "ineligible", "team": "Comet"}]
    assert points(race(1, "Ana Cleo"), rulings=ruled) == {"Ana": 10, "Cleo": 6}
    assert points(race(1, "Ana Cleo"), "teams", rulings=ruled) == {"Heron": 10, "Comet": 0}


def test_a_ruling_adds_nobody_to_a_table():
    assert points(race(1, "Ana"), rulings=[{"effect": "adjust", "driver": "Zed", "points": 3}]) == {
        "Ana": 10
    }


def test_a_reserve_scores_for_the_team_only():
    rows = marked(race(1, "Ana Cleo"), "Ana", reserve=True)
    assert (points(rows), points(rows, "teams")) == ({"Cleo": 6}, {"Comet": 10, "Heron": 6})


def test_best_cars_takes_races_and_sprints_apart_and_tables_together():
    rows = (
        race(1, "Ana", table="A") + race(1, "Bo", table="B") + race(1, "Ana Bo", kind=Kind.SPRINT)
    )
    assert points(rows, "teams", best_cars=1, sprint_points=[3, 2]) == {"Comet": 13}


def test_each_block_drops_its_own_and_a_round_in_none_always_counts():
    blocks = [{"from": 1, "to": 2, "best": 1}, {"from": 3, "to": 4, "best": 1}]
    assert points(season_of(1, 2, 4, 3, 6), best_results=blocks) == {"Bo": 10 + 4 + 1}


def test_the_only_result_is_never_dropped():
    assert points(season_of(2, 1), drop_worst=5) == {"Bo": 10}


def test_of_equal_results_the_worse_place_and_then_the_later_round_is_dropped():
    (bo,) = score(season_of(9, 8, 8, 8), rules(drop_worst=2)).drivers
    assert [result.round for result in bo.record.counted] == [2, 3]


def test_a_protected_disqualification_costs_the_next_worst_round():
    rows = race(1, "Bo") + race(2, "Bo:dsq") + race(3, "Ana Bo")
    assert points(rows, drop_worst=1)["Bo"] == 16
    assert points(rows, drop_worst=1, drop_disqualified=False)["Bo"] == 10


def test_an_average_is_over_the_rounds_started_and_includes_adjustments():
    docked = [{"effect": "adjust", "driver": "Bo", "points": -1}]
    assert points(season_of(1, None, 2), rank_by="average", rulings=docked)["Bo"] == Fraction(15, 2)


def test_looking_back_leaves_out_later_rounds_drivers_and_rulings():
    later = rules(rulings=[{"effect": "adjust", "driver": "Ana", "round": 2, "points": -4}])
    standings = score(race(1, "Ana") + race(2, "Bo"), later, after=1)
    assert [(line.name, line.points) for line in standings.drivers] == [("Ana", 10)]


def test_a_skipped_round_is_not_held_so_it_is_no_absence_to_drop():
    assert points(season_of(None, 1, 2), skip_rounds=[1], drop_worst=1) == {"Bo": 10}


def test_carried_in_points_list_someone_with_no_result():
    assert points(race(1, "Ana"), carried_in=[{"driver": "Eve", "points": 12}]) == {
        "Eve": 12,
        "Ana": 10,
    }


@pytest.mark.parametrize(
    ("rows", "keys", "code"),
    [
        ([Row(1, "Ana", status="parked")], {}, "unknown_value"),
        ([Row(1, "Ana", 0)], {}, "unknown_value"),
        ([Row(3, "Ana", 2), Row(3, "Bo", 2)], {}, "position_taken"),
        ([Row(1, "Ana", 1), Row(1, "ANA", 2)], {}, "started_twice"),
        ([Row(1, "Ana", 1, status=Status.DISQUALIFIED)], {}, "position_without_finish"),
        ([Row(1, "Ana", 1), Row(1, "Ana", 1)], {"shared_drives": "split"}, "row_repeated"),
        (
            [Row(1, "Ana", 1), Row(1, "Bo", 1, status=Status.RETIRED)],
            {"shared_drives": "split"},
            "shared_status",
        ),
    ],
)
def test_rows_that_cannot_be_one_heat_are_refused(rows, keys, code):
    with refused(code):
        score(rows, rules(**keys))
