"""What a lap keeps, and what it loses, when it or another lap is voided."""

from dataclasses import replace

import pytest

from engine.rules import PROUT
from qualifying.services import conditions, grid, laps
from tests.club import refused
from tests.night import reasons


def totals(evening):
    return [each.total for each in evening.night.laps]


def test_the_tyres_of_a_void_lap_are_not_those_of_its_rerun(club, evening):
    first = evening.lap("Ana", 15, overshot=2)
    evening.rule(first, "rerun")
    evening.lap("Ana", 16, overshot=2)
    figures = laps.Figures(15, overshot=2)
    laps.correct_lap(lap=first, figures=figures, tyres="soft", actor=club.actor)
    assert totals(evening) == [None, 18]
    evening.rule(first, "reinstated")
    assert totals(evening) == [19, None]


def test_new_tyres_for_a_rerun_leave_the_void_lap_as_it_was_run(club, evening):
    evening.rule(evening.lap("Ana", 15, overshot=2), "rerun")
    evening.do(conditions.set_conditions, cars={club.named("Ana"): ("soft", 3)})
    evening.lap("Ana", 16, overshot=2)
    assert [each.timed.penalties for each in evening.night.laps] == [2, 4]


def test_a_place_gives_only_the_ruling_that_explains_it(evening):
    first = evening.lap("Ana", 15)
    evening.rule(first, "rerun", "A cat")
    evening.lap("Ana", 19)
    assert reasons(evening.night.grid)["Ana"] == "lowest total; rerun ordered by kim: A cat"
    evening.rule(first, "reinstated", "No cat")
    assert reasons(evening.night.grid)["Ana"] == "lowest total; lap reinstated by kim: No cat"


@pytest.mark.parametrize("figures", [{"debris_rolls": (3,)}, {"failure": "debris"}])
def test_a_driver_is_out_on_debris_only_while_the_lap_that_left_it_stands(evening, figures):
    blown = evening.lap("Ana", 15, failure="engine")
    evening.lap("Bo", 16, debris_crossed=1, **figures)
    evening.rule(blown, "void")
    assert (totals(evening), evening.night.owing_dice) == ([None, 16], [])
    evening.rule(blown, "reinstated")
    assert totals(evening) == [None, None]


@pytest.mark.parametrize("how", ["corrected", "removed", "pardoned", "cooler"])
def test_debris_also_goes_with_an_engine_that_turns_out_not_to_have_blown(club, evening, how):
    blown = evening.lap("Ana", 15, engine_rolls=(4, 4))
    evening.lap("Bo", 16, debris_crossed=1, debris_rolls=(3,))
    {
        "corrected": lambda: evening.correct(blown, 15, engine_rolls=(4, 14)),
        "removed": lambda: laps.remove_lap(lap=blown, actor=club.actor),
        "pardoned": lambda: evening.rule(blown, "reinstated"),
        "cooler": lambda: evening.do(conditions.set_conditions, temperature=10),
    }[how]()
    assert totals(evening)[-1] == 16


def test_where_all_debris_is_rolled_for_only_the_d20_of_the_lost_piece_goes(club, evening):
    evening.format(rules=replace(PROUT, roll_for_all_debris=True))
    first, _second = (evening.lap(name, failure="engine") for name in ("Ana", "Bo"))
    lap = evening.lap("Cleo", 16, debris_rolls=(3,))
    evening.lap("Dev", 17, debris_rolls=(12, 3))
    evening.rule(first, "void")
    assert [each.timed.debris_dice_owed for each in evening.night.laps[2:]] == [1, 0]
    laps.settle_dice(lap=lap, rolled=1, debris=[9], actor=club.actor)
    assert (totals(evening)[2:], evening.night.owing_dice) == ([16, None], [])


def test_the_desk_is_told_when_nobody_noted_which_of_two_pieces_was_crossed(evening):
    first, _second = (evening.lap(name, failure="engine") for name in ("Ana", "Bo"))
    evening.lap("Cleo", 16, debris_crossed=1, debris_rolls=(3,))
    evening.rule(first, "void")
    assert [each.failure_is_in_doubt for each in evening.night.laps] == [False, False, True]


def test_debris_whose_cause_was_never_entered_still_counts(evening):
    evening.rule(evening.lap("Ana", 15), "void")
    evening.lap("Bo", 16, failure="debris")
    assert totals(evening) == [None, None]


@pytest.mark.parametrize("figures", [{"top_rolls": 9}, {"engine_rolls": (20,) * 9}])
def test_a_lap_cannot_have_more_top_rolls_than_rolls(evening, figures):
    with refused("too_many_top_rolls", "more top rolls (9) than rolls (3)"):
        evening.lap("Ana", 3, **figures)


def test_no_race_starts_with_d20s_owed(evening):
    evening.do(conditions.set_conditions, engine_figure=20)
    evening.lap("Ana", 14, top_rolls=2)
    evening.lap("Bo", 18)
    evening.do(grid.start_race)
    assert (evening.grid, reasons(evening.night.grid)["Ana"]) == (
        "Bo Ana Cleo Dev",
        "lap failed: blown engine",
    )
