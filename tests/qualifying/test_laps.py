import pytest

from engine.weather import read_weather_table
from league.models import Change
from league.services import leagues, people, rounds
from league.services.merging import merge
from qualifying.models import Lap
from qualifying.rules.taps import checked_taps
from qualifying.services import conditions, grid, laps
from qualifying.services.marshal import take_taps
from tests.club import refused
from tests.night import Evening, reasons, sign_up
from tests.writers import at_once

ROLL, OVER, TOP, UNDO, FINISH = (
    [kind, None] for kind in ("roll", "overshot", "top_roll", "undo", "finish")
)


def timed(evening, driver):
    return evening.night.lap_of[evening.club.named(driver).public_id].timed


def send(evening, driver, taps, key="phone"):
    evening.do(take_taps, driver=evening.club.named(driver), key=key, taps=checked_taps(taps))


def test_q5_a_lap_cannot_be_restarted_but_the_same_one_sent_twice_is_no_fault(evening):
    assert evening.lap("Ana", 18, time=9000) == evening.lap("Ana", 18, time=9000)
    with refused("has_run", "cannot be restarted"):
        evening.lap("Ana", 17)


@pytest.mark.slow
def test_one_lap_sent_from_many_phones_at_once_is_kept_once(live_club):
    codes = at_once(lambda number: Evening(live_club).lap("Ana", 15 + number))
    assert (codes.count(None), set(codes), Lap.objects.count()) == (1, {None, "has_run"}, 1)


def test_absent_and_banned_drivers_cannot_run(club, evening):
    evening.mark("Ana", "absent")
    club.rule("race_ban", "Heron", 1)
    for driver, code in (("Ana", "absent"), ("Dev", "banned")):
        with refused(code):
            evening.lap(driver, 18)


def test_changing_the_weather_or_the_tyres_judges_laps_again(club, evening):
    evening.lap("Ana", 15, overshot=2, engine_rolls=(4, 4))
    evening.do(conditions.set_conditions, temperature=10, cars={club.named("Ana"): ("soft", 3)})
    assert timed(evening, "Ana").total == 19
    evening.do(conditions.set_weather, weather="rain")
    assert timed(evening, "Ana").total == 17


def test_w1_the_weather_is_a_typed_d20_or_the_servers_and_a_second_tap_rolls_no_more(evening):
    table = read_weather_table("rain=1-10 sun=11-20")
    with refused("no_weather_table"):
        evening.do(conditions.set_weather)
    rolls = set()
    for _tap in range(6):
        evening.do(conditions.set_weather, table=table)
        rolls.add(evening.night.session.weather_roll)
    assert evening.night.session.weather == table.weather(*rolls)
    evening.do(conditions.set_weather, roll=11, table=table)
    assert evening.night.session.weather == "sun"


def test_q7_q9_exactly_the_dice_owed_are_taken_and_a_resend_adds_none(club, evening):
    lap = evening.lap("Ana", 15, top_rolls=3, debris_crossed=1)
    for _resend in range(2):
        laps.settle_dice(lap=lap, rolled=0, engine=[2], actor=club.actor)
    assert (timed(evening, "Ana").engine_left, timed(evening, "Ana").engine_dice_owed) == (1, 2)
    laps.settle_dice(lap=lap, rolled=1, engine=[3, 19], debris=[1], actor=club.actor)
    lap.refresh_from_db()
    assert (lap.engine_rolls, lap.debris_rolls, timed(evening, "Ana").failure) == (
        [2, 3],
        [],
        "engine",
    )


def test_the_server_can_roll_what_is_owed(club, evening):
    evening.do(conditions.set_conditions, engine_figure=0)
    lap = evening.lap("Ana", 30, top_rolls=30)
    laps.settle_dice(lap=lap, rolled=0, roll_the_rest=True, actor=club.actor)
    lap.refresh_from_db()
    assert len(lap.engine_rolls) == 30
    assert 5 < len(set(lap.engine_rolls)) == len(set(lap.engine_rolls) & set(range(1, 21)))


def test_a_void_lap_leaves_no_debris_and_starts_its_driver_last_with_the_reason(evening):
    blown = evening.lap("Ana", 15, failure="engine")
    evening.qualify(Bo=20, Cleo=21, Dev=22)
    assert len(evening.night.debris) == 1
    evening.rule(blown, "void")
    assert (evening.night.debris, evening.night.to_run) == ([], [])
    assert reasons(evening.night.grid)["Ana"] == "no lap; lap voided by kim: The die was cocked"


def test_a_rerun_calls_the_driver_again_and_reinstating_the_first_lap_voids_it(evening):
    first = evening.lap("Ana", 15)
    evening.lap("Bo", 17)
    evening.rule(first, "rerun")
    assert evening.night.to_run[0].runner.driver.name == "Ana"
    evening.lap("Ana", 19)
    assert evening.grid == "Bo Ana Cleo Dev"
    evening.rule(first, "reinstated", "It was flat after all")
    assert [(each.lap.ruled, each.total) for each in evening.night.laps] == [
        *(("reinstated", 15), ("", 17), ("void", None))
    ]


def test_reinstating_a_failed_lap_lets_its_total_count(evening):
    evening.rule(evening.lap("Ana", 15, failure="procedure"), "reinstated")
    assert timed(evening, "Ana").total == 15
    with refused("no_rolls"):
        evening.rule(evening.lap("Bo", failure="crash"), "reinstated")


def test_a_marshals_taps_add_up_and_undo_takes_back_the_last(evening):
    send(evening, "Ana", [["start", 5], ROLL, ROLL, OVER, UNDO, ROLL, OVER])
    assert (len(evening.night.running), evening.night.best) == (1, None)
    send(evening, "Ana", [["start", 5], ROLL, ROLL, OVER, UNDO, ROLL, OVER, ["time", 9050], FINISH])
    assert (timed(evening, "Ana").total, timed(evening, "Ana").time) == (4, 9050)


def test_taps_that_come_twice_or_late_count_once_and_the_servers_die_stays_as_it_fell(evening):
    taps = [ROLL, TOP, FINISH, ["engine_die", None]]
    seen = set()
    for sent in (taps, taps, taps[:1], [*taps, UNDO, ["engine_die", None]]):
        send(evening, "Ana", sent)
        lap = Lap.objects.get()
        seen.add((lap.rolls, *lap.engine_rolls))
    assert [len(each) for each in seen] == [2]


def test_a_second_phone_cannot_restart_or_fork_a_lap_nor_outvote_the_desk(evening):
    send(evening, "Ana", [ROLL, ROLL])
    with refused("has_run"):
        send(evening, "Ana", [ROLL], key="other")
    with refused("lap_taken_over"):
        send(evening, "Ana", [ROLL, OVER, ROLL])
    evening.correct(Lap.objects.get(), 12)
    with refused("lap_sealed"):
        send(evening, "Ana", [ROLL, ROLL, ROLL])


def test_undoing_every_tap_leaves_no_lap(evening):
    send(evening, "Ana", [ROLL])
    send(evening, "Ana", [ROLL, UNDO])
    assert (Lap.objects.count(), evening.night.session.order_fixed) == (0, False)


@pytest.mark.parametrize(
    "taps",
    [
        {},
        [["roll"]],
        [["fly", None]],
        [["time", "1"]],
        [["start", 0.5]],
        [["engine_die", 21]],
        [["fail", []]],
        [ROLL] * 2001,
    ],
)
def test_taps_that_make_no_sense_are_refused(taps):
    with refused("bad_taps"):
        checked_taps(taps)


def test_a_sheet_replaces_the_laps_keeps_rulings_and_is_safe_to_repeat(club, evening):
    evening.rule(evening.lap("Ana", 12), "void")
    evening.lap("Bo", 13)
    sheet = "driver,rolls\n dev ,16\nAna,14\nCleo,16"
    evening.load(sheet)
    assert (evening.order, evening.grid) == ("Dev Ana Cleo Bo", "Dev Cleo Ana Bo")
    logged = Change.objects.count()
    evening.load(sheet)
    assert Change.objects.count() == logged


def test_a_sheet_asks_about_a_near_match_and_saves_nothing_until_it_is_right(club, evening):
    sign_up(club, "Dev Marlo")
    with refused("unanswered", "looks like “Dev Marlo”"):
        evening.load("driver,rolls\nAna,14\nD. Marlo,15")
    club.rule("race_ban", "Bo", 1)
    with refused("banned", "laps.csv, row 3"):
        evening.load("driver,rolls\nAna,14\nBo,15")
    assert Lap.objects.count() == 0


def test_what_laps_hang_from_cannot_be_deleted(club, evening):
    evening.lap("Ana", 15)
    with refused("has_results"):
        rounds.delete_round(round_=evening.round, actor=club.actor)
    with refused("in_use"):
        people.delete(named=club.named("Ana"), actor=club.actor)
    with refused("has_results"):
        leagues.delete_league(league=club.league)


@pytest.mark.slow
def test_merging_hands_laps_and_stands_to_the_one_that_is_kept(club, evening):
    sign_up(club, "Kai, Comets, Anna")
    evening.open_pits(3, 1, 2, 3)
    evening.qualify(Anna=14, Bo=15, Cleo=16)
    with refused("merge_laps"):
        merge(duplicate=club.named("Cleo"), into=club.named("Bo"), actor=club.actor)
    for duplicate, into in (("Anna", "Ana"), ("Comets", "Comet")):
        merge(duplicate=club.named(duplicate), into=club.named(into), actor=club.actor)
    assert (evening.grid, evening.stands) == ("Ana Bo Cleo Dev", {"Comet": 1, "Heron": 2})


def test_a_sheet_sent_again_does_not_pass_off_a_lap_as_its_own_rerun(evening):
    evening.load("driver,rolls\nAna,10\nBo,15")
    evening.rule(Lap.objects.first(), "rerun")
    evening.load("driver,rolls\nAna,10\nBo,15")
    assert evening.grid == "Bo Ana Cleo Dev"
    evening.load("driver,rolls\nBo,15\nAna,12")
    assert evening.grid == "Ana Bo Cleo Dev"


def test_a_reinstated_lap_is_judged_on_the_tyres_that_it_was_run_on(club, evening):
    first = evening.lap("Ana", 20, overshot=2)
    evening.rule(first, "rerun")
    evening.do(laps.record_lap, driver=club.named("Ana"), figures=laps.Figures(19), tyres="soft")
    evening.rule(first, "reinstated")
    assert timed(evening, "Ana").total == 22


def test_a_pardon_does_not_outlive_the_rolls_that_it_counted(evening):
    lap = evening.lap("Ana", 15, failure="crash")
    evening.rule(lap, "reinstated")
    evening.correct(lap, None, failure="crash")
    assert reasons(evening.night.grid)["Ana"].startswith("lap failed: crash")


def test_q5_a_marshal_cannot_undo_a_lap_once_the_evening_has_moved_on(evening):
    send(evening, "Ana", [ROLL, TOP, FINISH])
    evening.qualify(Bo=15)
    with refused("lap_over"):
        send(evening, "Ana", [ROLL, TOP, FINISH, UNDO])
    with refused("grid_set"):
        send(evening, "Cleo", [ROLL])
    send(evening, "Ana", [ROLL, TOP, FINISH, ["engine_die", 2]])
    assert timed(evening, "Ana").engine_left == 1


@pytest.mark.parametrize(("duplicate", "into"), [("Annie", "Ana"), ("Ana", "Annie")])
def test_merging_a_name_that_a_sheet_mistyped_keeps_the_team_and_the_season(
    club, evening, duplicate, into
):
    evening.load("driver,rolls\nAnnie,14")
    evening.do(grid.start_race)
    merge(duplicate=club.named(duplicate), into=club.named(into), actor=club.actor)
    lines = evening.night.grid
    assert ([line.position for line in lines], lines[0].runner.team.name) == ([1, 2, 3, 4], "Comet")
    assert into in Evening(club, 2).order.split()
