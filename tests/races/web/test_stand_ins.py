"""Deadlines, standing orders and bots that take a car, in a slow race in a league in Paris."""

import datetime as dt
import json

import pytest
from django.utils import timezone

import engine
from engine.bots.orders import Aim
from league.models import Player
from league.services import leagues, people
from league.tasks import handle_changes
from races.replays import frames, stored_record
from races.web.models import Run, Stage, WebRace
from races.web.services import seats, stewarding
from races.web.services.opening import Timing
from races.web.tasks import run_web_races
from tests.club import refused
from tests.races.bots import SMALL
from tests.races.web.conftest import start
from tests.races.web.playing import open_friendly, open_round
from tests.races.web.test_clock import HOUR, march

SLOW = {"pace": "slow", "turn_seconds": 4 * 3600}
QUIET = {"quiet_from": dt.time(23), "quiet_until": dt.time(8)}


@pytest.fixture
def go_to(club, time_machine):
    """Goes to a moment with the server running, or with `off=True` after it has been down."""
    leagues.update_league(league=club.league, time_zone="Europe/Paris", actor=club.actor)
    time_machine.move_to(march(10, 12), tick=False)

    def go(moment, off=False):
        time_machine.move_to(moment, tick=False)
        if not off:
            WebRace.objects.update(watched_at=moment)
        run_web_races()

    return go


def made(playing, since):
    rows = playing.web.decisions.filter(turn__gte=since.turn).exclude(made_at=None)
    return [(each.kind, each.by) for each in rows.filter(seat=since.seat)]


def act(playing, service, **arguments):
    seat = playing.due.seat
    playing.do(service, seat=seat, person=playing.person(str(seat)), **arguments)


@pytest.mark.slow
def test_when_time_runs_out_a_bot_plays_that_one_turn_and_the_record_says_so(club, go_to):
    playing = start(club, board=SMALL, **SLOW)
    late = playing.due
    go_to(march(10, 16) - dt.timedelta(seconds=1))
    assert playing.due == late
    go_to(march(10, 16))
    assert made(playing, late) == [("gear", "clock"), ("move", "clock")]
    assert (playing.due.by, playing.due.deadline) == ("player", march(10, 20))
    said = f"Time has run out, so a bot decides for {late.seat}"
    assert said in [str(remark.message) for remark in playing.scene().commentary]

    record = stored_record(playing.until(Stage.DONE).race)
    events = json.loads(engine.write_record(record))["events"]
    marked = [(event["event"], event["by"]) for event in events if "by" in event]
    assert marked == [("shifted", "clock"), ("moved", "clock")]
    assert any(said in frame["lines"] for frame in frames(record))


@pytest.mark.slow
def test_quiet_hours_hold_back_the_deadline_the_notice_and_the_reminder(club, go_to):
    playing = start(club, **SLOW, **QUIET)
    playing.play()
    go_to(march(10, 23) + HOUR, off=True)
    playing.play()
    due = playing.due
    assert (due.reminder_at, due.deadline) == (march(11, 11), march(11, 12))
    assert march(11, 8) <= due.notice_at < march(11, 9)


def test_a_turn_has_one_deadline_and_no_second_notice_after_the_roll(club, go_to):
    playing = start(club, **SLOW)
    go_to(march(10, 14))
    playing.play("2")
    due = playing.due
    assert (due.notice_at, due.reminder_at, due.deadline) == (None, march(10, 15), march(10, 16))


def test_a_live_race_sends_no_notices(club):
    due = start(club, turn_seconds=60).due
    assert (due.notice_at, due.reminder_at) == (None, None)


def test_the_time_that_the_server_was_off_is_given_back(club, go_to):
    playing = start(club, **SLOW)
    due = playing.due
    go_to(march(10, 13))
    go_to(march(12, 9), off=True)
    assert (playing.due, playing.due.deadline) == (due, march(12, 12))


@pytest.mark.slow
def test_a_pause_stops_the_clock_the_bots_and_the_players(club, go_to):
    playing = start(club, **SLOW, **QUIET)
    due = playing.due
    go_to(march(10, 15))
    playing.do(stewarding.pause, actor=club.actor)
    go_to(march(14, 22) + HOUR / 2)
    with refused("paused"):
        playing.play()
    playing.do(stewarding.resume, actor=club.actor)
    assert (playing.due, playing.due.deadline) == (due, march(15, 8) + HOUR / 2)


@pytest.mark.slow
def test_a_pause_stops_the_stopwatch_too(club, go_to):
    playing = open_round(club, bots_for="Bo Cleo Dev").until(Stage.QUALIFYING, "gear")
    go_to(timezone.now() + dt.timedelta(seconds=30))
    playing.do(stewarding.pause, actor=club.actor)
    go_to(march(10, 18))
    playing.do(stewarding.resume, actor=club.actor)
    assert timezone.now() - Run.objects.get().began_at == dt.timedelta(seconds=30)


@pytest.mark.slow
def test_an_extension_names_its_turn(club, go_to):
    playing = start(club, **SLOW)
    first = playing.due
    playing.do(stewarding.extend, turn=first.turn, seconds=7200, actor=club.actor)
    go_to(march(10, 17))
    assert (playing.due, playing.due.deadline) == (first, march(10, 18))
    playing.play()
    with refused("turn_over"):
        playing.do(stewarding.extend, turn=first.turn, seconds=60, actor=club.actor)


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [None, 60])
def test_a_live_race_can_be_made_slow(club, go_to, seconds):
    playing = start(club, turn_seconds=seconds)
    playing.do(stewarding.retime, timing=Timing(**SLOW), actor=club.actor)
    assert (playing.due.notice_at, playing.due.deadline) == (march(10, 12), march(10, 16))


def test_a_friendly_that_is_made_slow_before_its_laps_has_no_stopwatch(club):
    playing = open_friendly(club, rules=engine.PROUT)
    playing.do(stewarding.retime, timing=Timing(**SLOW), actor=club.actor)
    assert not playing.web.has_stopwatch


def test_a_start_that_the_server_was_off_for_waits_minutes_and_not_days(club, go_to):
    playing = open_friendly(club, rules=engine.WEB, turn_seconds=60, starts_at=march(14, 20))
    go_to(march(14, 21), off=True)
    assert playing.due.deadline == march(14, 21) + dt.timedelta(minutes=10)


def test_a_race_that_is_started_in_a_pause_starts_when_it_is_resumed(club, go_to):
    playing = open_friendly(club, rules=engine.WEB)
    playing.do(stewarding.pause, actor=club.actor)
    go_to(march(10, 13))
    playing.do(stewarding.start_now, actor=club.actor)
    playing.do(stewarding.resume, actor=club.actor)
    assert playing.stage == Stage.TYRES


@pytest.mark.slow
def test_a_lap_that_runs_out_of_time_is_finished_by_a_bot_and_has_no_time(club, evening, go_to):
    playing = open_round(club, bots_for="Bo Dev", **SLOW).until(Stage.QUALIFYING, "gear")
    go_to(march(10, 16))
    lap = evening.night.laps[0].lap
    assert (lap.by_bot, lap.time, str(playing.due.seat)) == (True, None, "Cleo")


@pytest.mark.slow
def test_standing_orders_play_their_turns_and_then_the_player_is_asked_again(playing):
    due = playing.due
    act(playing, seats.leave_orders, gears=[2, 3], aim=Aim.SAFEST)
    playing.until(Stage.RACING, "gear", str(due.seat))
    assert made(playing, due) == [("gear", "orders"), ("move", "orders")] * 2
    assert playing.scene().calls[0].entrant.car.gear == 3
    assert playing.due.seat.gears == []


def test_orders_with_no_aim_roll_and_then_ask(playing):
    due = playing.due
    act(playing, seats.leave_orders, gears=[2], aim=None)
    assert made(playing, due) == [("gear", "orders")]
    assert (playing.due.kind, playing.due.by) == ("move", "player")


@pytest.mark.slow
def test_orders_with_no_aim_outlast_a_turn_in_which_the_car_had_to_take_1st(club):
    playing = open_friendly(club, rules=engine.WEB).until(Stage.TYRES)
    act(playing, seats.leave_orders, gears=[1, 2, 3], aim=None)
    due = playing.until(Stage.RACING, "move", str(playing.due.seat)).due
    assert (due.opens_spell, due.by, due.seat.gears) == (True, "player", [2, 3])


def test_orders_that_are_left_in_mid_turn_keep_its_deadline(club, go_to):
    playing = start(club, **SLOW)
    go_to(march(10, 15))
    act(playing, seats.leave_orders, gears=[2], aim=None)
    assert (playing.due.kind, playing.due.deadline) == ("move", march(10, 16))


@pytest.mark.slow
def test_new_timing_does_not_spend_the_orders_for_later_turns(club):
    playing = open_friendly(club, rules=engine.WEB).until(Stage.RACING, "move")
    act(playing, seats.leave_orders, gears=[2, 3], aim=Aim.SAFEST)
    playing.do(stewarding.retime, timing=Timing(**SLOW), actor=club.actor)
    assert (playing.due.by, playing.due.seat.gears) == ("player", [2, 3])


@pytest.mark.slow
def test_orders_that_cannot_be_followed_are_dropped_and_buy_no_time(club, go_to):
    playing = start(club, **SLOW)
    due = playing.due
    go_to(march(10, 15))
    act(playing, seats.leave_orders, gears=[6, 2], aim=Aim.SAFEST)
    now = playing.due
    assert (now, now.by, now.deadline, now.seat.gears) == (due, "player", march(10, 16), [])


@pytest.mark.parametrize("gears", [[0], [7], [2] * 6])
def test_orders_are_gears_for_up_to_five_turns(playing, gears):
    with refused("bad_orders"):
        act(playing, seats.leave_orders, gears=gears, aim=None)


@pytest.mark.slow
def test_a_car_can_be_handed_to_a_bot_and_taken_back(playing):
    due = playing.due
    seat, person = due.seat, playing.person(str(due.seat))
    playing.do(seats.hand_to_bot, seat=seat, person=person)
    assert set(made(playing, due)) == {("gear", "bot"), ("move", "bot")}
    with refused("played_by_bot"):
        playing.play("1", decision=due)
    playing.do(seats.hand_to_bot, seat=seat, person=person, handed=False)
    assert playing.until(Stage.RACING, "gear", str(seat)).due.by == "player"


@pytest.mark.slow
def test_only_its_player_may_hand_a_car_over_or_give_it_orders(playing):
    common = {"seat": playing.seat("Pat"), "person": playing.person("Sam")}
    with refused("not_yours"):
        playing.do(seats.hand_to_bot, **common)
    with refused("not_yours"):
        playing.do(seats.leave_orders, gears=[1], aim=None, **common)


@pytest.mark.slow
def test_a_race_does_not_wait_for_a_player_who_was_deleted(club):
    lou = people.add(model=Player, league=club.league, name="Lou", actor=club.actor)
    playing = start(club, players="Pat Lou").until(Stage.RACING, name="Lou")
    people.delete(named=lou, actor=club.actor)
    handle_changes()
    run_web_races()
    assert str(playing.due.seat) == "Pat"
