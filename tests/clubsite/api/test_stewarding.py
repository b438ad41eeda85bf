"""A commissioner's side of a race on the web."""

import datetime as dt

import pytest

from league.models import Change, Circuit, PrivateLink
from league.services import people, rounds
from races.web.models import WebRace
from races.web.tasks import run_web_races
from tests.clubsite.api.test_racing import at, car, car_at
from tests.races.bots import SMALL
from tests.races.web.conftest import start
from tests.races.web.playing import switch_on

FRIENDLY = {"circuit": "harbour", "players": ["Pat", "Sam"], "bots": 1, "rules": "web"}


@pytest.fixture
def playing(club):
    return start(club, turn_seconds=60)


@pytest.mark.slow
def test_a_round_is_opened_on_its_own_board_and_started(club, script):
    wanted = {"pace": "slow", "quiet_from": "22:00", "quiet_until": "08:00", "bots_for": ["Dev"]}
    assert script.fault("POST #1/web-race/", wanted) == (400, "invalid", ["circuit"])
    mill = people.add(model=Circuit, league=club.league, name="Mill", board=SMALL, actor=club.actor)
    rounds.update_round(round_=club.round(1), circuit=mill, actor=club.actor)
    assert script.fault("POST #1/web-race/", wanted) == (409, "web_off", [])
    switch_on(club)
    script.do("PATCH race-rules/", {"web_stopwatch": False})

    reply = script.send("POST #1/web-race/", wanted)
    scene = reply.json()
    assert (reply.status_code, scene["round"]) == (201, club.round(1).public_id)
    assert (scene["timing"]["quiet_from"], scene["timing"]["pace"]) == ("22:00", "slow")
    assert [each["name"] for each in scene["cars"] if each["bot"]] == ["Dev"]
    assert [link for link in PrivateLink.objects.all() if link.secret in reply.text] == []
    assert not WebRace.objects.get().has_stopwatch
    assert script.fault("POST #1/web-race/", wanted) == (409, "already_open", [])

    script.do(f"POST /api/v1/races/{scene['id']}/start/")
    run_web_races()
    assert [each["stage"] for each in script.do("GET ~/races/")["results"]] == ["qualifying"]


def test_a_friendly_sent_again_with_its_key_is_opened_once(club, script):
    switch_on(club)
    first, again = (
        script.send("POST ~/friendlies/", FRIENDLY, **{"Idempotency-Key": "1"}) for _ in range(2)
    )
    assert (again.status_code, again.content, WebRace.objects.count()) == (201, first.content, 1)
    assert [each["name"] for each in first.json()["cars"]] == ["Pat", "Sam", "Bot 3"]
    assert (first.json()["rules"]["name"], first.json()["season"]) == ("web", None)


def test_a_bad_friendly_names_its_field(club, script):
    switch_on(club)
    for change, fault in [
        ({"players": []}, (400, "invalid", ["players"])),
        ({"players": ["Zed"]}, (400, "invalid", ["players[0]"])),
        ({"turn_seconds": 9}, (400, "invalid", ["turn_seconds"])),
        ({"quiet_from": "24:00"}, (400, "invalid", ["quiet_from"])),
        ({"quiet_from": "22:00"}, (409, "quiet_hours", ["quiet_until"])),
        ({"starts_at": "2020-01-01T20:00"}, (409, "starts_in_past", ["starts_at"])),
        ({"bots": 20}, (409, "grid_size", ["bots"])),
    ]:
        assert script.fault("POST ~/friendlies/", FRIENDLY | change) == fault
    assert script.fault("POST ~/friendlies/", FRIENDLY, **{"If-Match": '"a"'})[0] == 412
    assert not WebRace.objects.exists()


def test_an_extension_sent_again_with_its_key_is_given_once(playing, script):
    before, line = playing.due, f"POST {at(playing, 'extend/')}"
    for _ in range(2):
        script.do(line, {"turn": before.turn, "seconds": 600}, **{"Idempotency-Key": "1"})
    assert playing.due.deadline - before.deadline == dt.timedelta(seconds=600)
    assert script.fault(line, {"turn": 1, "seconds": 600}) == (409, "turn_over", ["turn"])


def test_retiming_keeps_what_it_does_not_name(playing, script):
    timing = script.do(f"PATCH {at(playing, 'timing/')}", {"pace": "slow"})["timing"]
    assert (timing["pace"], timing["turn_seconds"]) == ("slow", 60)
    scene = script.do(f"PATCH {at(playing, 'timing/')}", {"turn_seconds": None})
    assert (scene["timing"]["pace"], scene["decisions"][0]["deadline"]) == ("slow", None)


@pytest.mark.slow
def test_a_pause_can_be_tied_to_the_scene_that_was_read(playing, script):
    def read():
        return {"If-Match": script.send(f"GET {at(playing)}")["ETag"]}

    stale = read()
    playing.play("2")
    assert script.fault(f"POST {at(playing, 'pause/')}", **stale) == (412, "out_of_date", [])
    assert script.do(f"POST {at(playing, 'pause/')}", **read())["paused"]
    assert Change.objects.first().actor_name == "Timing laptop"
    assert not script.do(f"POST {at(playing, 'resume/')}")["paused"]


def test_a_car_is_given_to_another_player_or_to_a_bot(playing, script):
    seat = playing.seat("Pat").public_id
    line = f"PUT {at(playing, f'cars/{seat}/player/')}"

    def crew(player):
        found = next(c for c in script.do(line, {"player": player})["cars"] if c["id"] == seat)
        return found["player"] and found["player"]["name"], found["bot"]

    assert [crew("Sam"), crew(None)] == [("Sam", None), (None, "club")]
    assert script.fault(f"PUT {at(playing, 'cars/none/player/')}", {"player": None})[0] == 404


@pytest.mark.slow
def test_a_disqualification_and_a_call_off_give_their_reasons(playing, script):
    scene = script.do(f"POST {car_at(playing, 'Pat', 'disqualify/')}", {"reason": "Advice"})
    out = car(scene, "Pat")
    assert (out["state"]["status"], out["disqualified_because"]) == ("disqualified", "Advice")
    scene = script.do(f"POST {at(playing, 'call-off/')}", {"reason": "Late"})
    assert (scene["stage"], scene["reason"], scene["decisions"]) == ("called_off", "Late", [])
    assert script.fault(f"POST {at(playing, 'pause/')}") == (409, "called_off", [])
