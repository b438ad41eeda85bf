"""Each decision is applied once, by the right person, whoever else is after it."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.services.links import issue_private_link
from races.models import RaceEvent
from races.web.models import Decision, Stage, WebRace
from races.web.people import Person, person_for
from races.web.services.deciding import Answer, decide
from races.web.services.stand_ins import stand_in
from races.web.tasks import run_web_races
from tests.club import Club, refused
from tests.races.bots import SMALL
from tests.races.web.conftest import start
from tests.writers import WRITERS, at_once

pytestmark = pytest.mark.slow


def events():
    return list(RaceEvent.objects.values_list("event", flat=True))


def test_a_double_tap_rolls_once_and_the_second_is_told_why(playing):
    decision = playing.due
    playing.play("2", decision=decision)
    once = events()
    with refused("already_played", "an earlier tap"):
        playing.play("2", decision=decision)
    assert events() == once
    assert [event["event"] for event in once[-2:]] == ["shifted", "rolled"]


def test_a_second_tab_cannot_try_another_gear_after_seeing_the_roll(playing):
    decision = playing.due
    playing.play("2", decision=decision)
    with refused("already_played"):
        playing.play("1", decision=decision)
    assert playing.scene().calls[0].entrant.car.gear == 2


def test_looking_again_never_rolls_again(playing):
    playing.play("2")
    before = events()
    rolls = {playing.scene(str(playing.due.seat)).own_call.cells for _look in range(3)}
    assert (rolls, events()) == ({before[-1]["roll"]}, before)


def test_of_taps_that_arrive_together_one_is_played(live_club):
    playing = start(live_club)
    decision, before = playing.due, len(events())
    codes = at_once(lambda n: playing.send(str(1 + n % 2), decision=decision))
    assert sorted(codes, key=str) == [None] + ["already_played"] * (WRITERS - 1)
    assert [event["event"] for event in events()[before:]] == ["shifted", "rolled"]


def test_a_move_that_loses_to_the_deadline_is_told_so(club):
    playing = start(club, turn_seconds=60)
    decision = playing.due
    playing.run_out()
    run_web_races()
    played = events()
    with refused("out_of_time", "a bot played that turn"):
        playing.play("1", decision=decision)
    assert events() == played


def test_a_move_that_beats_the_job_to_a_deadline_stands_and_the_bot_does_nothing(club):
    playing = start(club, turn_seconds=60)
    playing.run_out()
    seen, decision = playing.web, playing.due
    playing.send("1")
    stand_in(web=seen, decision=decision)
    run_web_races()
    assert (playing.due.kind, playing.due.turn) == ("move", decision.turn + 1)
    assert not any("by" in event for event in events())


def test_a_move_and_the_deadline_at_the_same_moment_are_applied_once(live_club):
    playing = start(live_club, turn_seconds=60)
    playing.run_out()
    seen, decision, before = playing.web, playing.due, len(events())

    def act(number):
        if number:
            return stand_in(web=seen, decision=Decision.objects.get(pk=decision.pk))
        return playing.send("1", decision=decision)

    codes = at_once(act)
    shifts = [event for event in events()[before:] if event["event"] == "shifted"]
    assert (codes[0], [shift.get("by") for shift in shifts]) in [
        (None, [None]),
        ("out_of_time", ["clock"]),
    ]


def test_a_player_cannot_move_the_car_of_another(playing):
    other = playing.person("Sam" if str(playing.due.seat) == "Pat" else "Pat")
    before = events()
    for person in (other, Person(None)):
        with refused("not_yours"):
            playing.play("1", person=person)
    assert events() == before
    assert playing.scene(other.player.name).calls[0].options == ()


def test_a_link_of_another_league_is_nobody_here(playing):
    other = Club("Other Club", "lee")
    link = issue_private_link(holder=other.league.players.first(), actor=other.actor)
    assert [person_for(playing.web, secret) for secret in (link.secret, "")] == [None, None]
    pat = playing.person("Pat")
    assert person_for(playing.web, pat.player.link.secret) == pat


@pytest.mark.parametrize("option", ["4", "", "s1.M12", "stay", "2\n"])
def test_what_is_not_an_option_changes_nothing(playing, option):
    decision = playing.due
    with refused("no_such_option"):
        playing.play(option)
    assert playing.due == decision


def test_a_turn_cannot_be_played_ahead(playing):
    with refused("no_such_turn"):
        decide(web=playing.web, turn=playing.due.turn + 1, answer=Answer("1"), person=Person(None))


def test_a_move_that_puts_the_car_out_needs_confirming(club):
    playing = start(club, players="Pat", board=SMALL)
    while (options := playing.scene("Pat").own_call.options) and not any(
        getattr(option, "risk", None) == "out" for option in options
    ):
        # The highest gear, and the cheapest move.
        playing.play(options[-1 if playing.due.kind == "gear" else 0].id)
    with refused("unconfirmed"):
        playing.play(options[-1].id)
    playing.play(Answer(options[-1].id, confirmed=True))
    assert (playing.stage, playing.race.classification[0]["status"]) == (Stage.DONE, "retired")


@pytest.mark.parametrize("bookmarks", [{}, {"release": "0.0.1", "turn": {"shape": "older"}}])
def test_the_events_alone_are_enough_to_go_on(playing, bookmarks):
    playing.play("2")
    name = str(playing.due.seat)
    offered = playing.scene(name).own_call.options
    WebRace.objects.update(bookmarks=bookmarks)
    assert playing.scene(name).own_call.options == offered
    playing.play(offered[0].id)
    numbers = list(RaceEvent.objects.values_list("number", flat=True))
    assert numbers == list(range(1, playing.scene().state.events + 1))


def test_a_decision_reads_as_little_late_in_the_race_as_early(playing):
    def cost():
        playing.until(Stage.RACING, "gear")
        web, decision, answer = playing.web, playing.due, playing.sensible()
        with CaptureQueriesContext(connection) as queries:
            decide(web=web, turn=decision.turn, answer=answer, person=Person(decision.seat.player))
        return len(queries), len(playing.scene().track.game.events)

    early = cost()
    for _decision in range(24):
        playing.play()
    assert cost() == early
    assert early[0] <= 16
