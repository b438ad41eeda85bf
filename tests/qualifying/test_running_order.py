import datetime as dt
from dataclasses import replace

import pytest

from league.services import entries, results, rounds, seasons
from qualifying.services import attendance, grid, laps, overrides
from tests.club import race, refused
from tests.night import Evening, next_season, reasons, sign_up


def test_q1_with_no_past_it_is_the_order_of_entry(evening):
    assert reasons(evening.night.running_order) == dict.fromkeys(
        ("Ana", "Bo", "Cleo", "Dev"), "order of entry"
    )


def test_q1_or_a_draw_which_stays_put_and_which_a_newcomer_does_not_disturb(club, evening):
    sign_up(club, "\n".join(f"Car{number}" for number in range(12)))
    entered = evening.order
    evening.format(draws_first_order=True)
    drawn = evening.order
    assert (drawn != entered, sorted(drawn.split())) == (True, sorted(entered.split()))
    sign_up(club, "Zed")
    assert [name for name in evening.order.split() if name != "Zed"] == drawn.split()


def test_q1_the_last_result_then_the_unplaced_the_disqualified_the_absent_and_the_new(club):
    sign_up(club, "Eve\nFinn\nGus")
    club.publish(1, "Gus Finn Eve Dev Cleo Bo Ana")
    rows = race(2, "Bo Ana:out Eve:dsq Cleo:out Dev:out Finn:dns")
    rows[3:5] = [replace(row, position=None) for row in rows[3:5]]
    results.publish_result(opened=club.open(2), rows=rows, actor=club.actor)
    entries.enter_driver(season=club.season, name="Hal", team=None, first_round=3, actor=club.actor)
    assert list(reasons(Evening(club, 3).night.running_order).items()) == [
        ("Bo", "1st at Quarry"),
        ("Ana", "2nd at Quarry"),
        ("Dev", "unplaced at Quarry"),
        ("Cleo", "unplaced at Quarry"),
        ("Eve", "disqualified at Quarry"),
        ("Gus", "missed Quarry"),
        ("Finn", "missed Quarry"),
        ("Hal", "new driver"),
    ]


def test_q1_rulings_on_the_last_result_count(club):
    club.publish(1, "Ana Bo Cleo Dev")
    club.rule("disqualify", "Ana", 1)
    club.rule("race_ban", "Cleo", 2)
    assert Evening(club, 2).order == "Bo Dev Ana"


def test_q1_a_postponed_round_counts_from_when_it_was_raced(club):
    rounds.postpone_round(round_=club.round(1), date=None, note="", actor=club.actor)
    club.publish(2, "Dev Cleo Bo Ana")
    assert Evening(club, 1).order == "Dev Cleo Bo Ana"
    club.publish(1, "Bo Dev Ana Cleo")
    assert Evening(club, 3).order == "Bo Dev Ana Cleo"
    rounds.cancel_round(round_=club.round(1), note="Flooded", actor=club.actor)
    assert Evening(club, 3).order == "Dev Cleo Bo Ana"


def test_q1_dates_say_which_that_was_whatever_order_results_were_typed_in(club):
    for number, day, order in ((1, 20, "Bo Ana"), (2, 10, "Ana Bo")):
        rounds.update_round(round_=club.round(number), date=dt.date(2026, 5, day), actor=club.actor)
        club.publish(number, order)
    assert Evening(club, 3).order == "Bo Ana Cleo Dev"


def test_q1_a_first_round_follows_last_seasons_standings_with_new_drivers_last(club):
    club.publish(1, "Dev Bo Cleo Ana")
    season = next_season(club)
    entries.enter_driver(season=season, name="Eve", team=None, actor=club.actor)
    assert list(reasons(Evening(club, 1, season).night.running_order).items()) == [
        *(("Dev", "1st in 2026"), ("Bo", "2nd in 2026"), ("Cleo", "3rd in 2026")),
        *(("Ana", "4th in 2026"), ("Eve", "new driver")),
    ]


def test_q1_imported_history_serves_as_last_season_without_being_linked(
    club, evening, command, file
):
    old = file("round,driver,position\n1,Cleo,1\n1,Ana,2")
    command("import_season", old, "--league", club.league.slug, "--season", "2025")
    assert evening.order == "Cleo Ana Bo Dev"


def test_q1_a_reserve_runs_in_the_regulars_place_unless_they_turn_up(club):
    club.publish(1, "Dev Cleo Bo Ana")
    entries.enter_driver(season=club.season, name="Rex", team=None, reserve=True, actor=club.actor)
    evening = Evening(club, 2)
    assert evening.order == "Dev Cleo Bo Ana"
    evening.do(attendance.field_reserve, reserve=club.named("Rex"), replaces=club.named("Cleo"))
    second = evening.night.running_order[1]
    assert (reasons([second]), second.runner.team.name) == ({"Rex": "in place of Cleo"}, "Heron")
    evening.mark("Cleo", "present")
    assert evening.order == "Dev Cleo Bo Ana"


@pytest.mark.slow
def test_a_correction_changes_the_order_only_until_the_first_lap(club):
    evening = Evening(club, 2)
    club.publish(1, "Ana Bo Cleo Dev")
    evening.mark("Bo", "stand_in")
    club.publish(1, "Dev Cleo Bo Ana", reason="Upside down")
    assert evening.order == "Dev Cleo Bo Ana"
    lap = evening.lap("Dev", 18)
    club.publish(1, "Bo Ana Dev Cleo", reason="Wrong again")
    assert evening.order == "Dev Cleo Bo Ana"
    laps.remove_lap(lap=lap, actor=club.actor)
    assert evening.order == "Bo Ana Dev Cleo"


def test_pitfall_4_a_dead_heat_goes_by_order_of_entry_and_its_outcome_is_stored(club):
    club.publish(1, "Cleo Bo")
    club.publish(2, "Bo Cleo")
    club.score_by(tie_breaks=[])
    evening = Evening(club, 1, next_season(club))
    evening.open_pits(2)
    evening.lap("Bo", 18)
    club.publish(3, "Cleo")
    level = "1st in 2026; dead heat, settled by order of entry"
    assert list(reasons(evening.night.running_order).items())[:2] == [
        ("Bo", level),
        ("Cleo", level),
    ]
    assert list(evening.stands) == ["Comet", "Heron"]


def test_a_move_shows_its_reason_survives_a_correction_and_can_be_undone(club):
    evening = Evening(club, 2)
    club.publish(1, "Ana Bo Cleo Dev")
    evening.move("running", "Dev", 1)
    club.publish(1, "Cleo Dev Bo Ana", reason="Misread")
    assert evening.order == "Dev Cleo Bo Ana"
    why = "2nd at Harbour; moved by kim: Has a train to catch"
    assert reasons(evening.night.running_order)["Dev"] == why
    with refused("no_reason"):
        evening.move("running", "Bo", 1, reason=" ")
    evening.do(overrides.undo_move, order="running", driver=club.named("Dev"))
    assert evening.order == "Cleo Dev Bo Ana"


def test_late_teams_run_next_in_the_order_that_they_came(club, evening):
    sign_up(club, "Kai, Lynx, Eve, Finn\nLou, Marten, Gus, Hal")
    evening.mark("Ana Bo Gus Hal", "absent")
    evening.lap("Cleo", 18)
    evening.mark("Gus Hal", "present")
    evening.mark("Ana Bo", "present")
    assert evening.order == "Cleo Gus Hal Ana Bo Dev Eve Finn"


def test_once_the_grid_is_set_a_late_team_joins_at_the_back_unless_qualifying_is_reopened(evening):
    evening.mark("Ana", "absent")
    evening.lap("Bo", failure="crash")
    evening.qualify(Cleo=20)
    evening.mark("Ana", "present")
    assert (evening.grid, reasons(evening.night.grid)["Ana"]) == ("Cleo Bo Dev Ana", "arrived late")
    evening.do(grid.unset_grid)
    evening.qualify(Ana=15)
    assert evening.grid == "Ana Cleo Bo Dev"


def test_a_closed_season_takes_no_laps(club, evening):
    seasons.close_season(season=club.season, actor=club.actor)
    with refused("season_closed"):
        evening.lap("Ana", 18)


def test_a_sheet_typed_up_later_does_not_make_its_round_the_one_last_raced(club):
    club.publish(2, "Dev Cleo Bo Ana")
    club.publish(1, "Ana Bo Cleo Dev")
    Evening(club, 1).load("driver,rolls\nAna,15")
    Evening(club, 1).do(grid.set_grid)
    assert Evening(club, 3).order == "Dev Cleo Bo Ana"


def test_marking_someone_absent_by_a_slip_costs_them_nothing(evening):
    evening.lap("Ana", 15)
    evening.move("grid", "Dev", 1)
    for closing in (lambda: None, lambda: evening.do(grid.set_grid)):
        closing()
        evening.mark("Cleo Dev", "absent")
        evening.mark("Cleo Dev", "present")
        assert (evening.order, evening.grid) == ("Ana Bo Cleo Dev", "Dev Ana Bo Cleo")


def test_a_reserve_fielded_once_the_grid_is_set_joins_at_the_back(club, evening):
    entries.enter_driver(season=club.season, name="Rex", team=None, reserve=True, actor=club.actor)
    evening.qualify(Ana=15)
    evening.do(attendance.field_reserve, reserve=club.named("Rex"), replaces=club.named("Ana"))
    assert evening.grid == "Bo Cleo Dev Rex"
