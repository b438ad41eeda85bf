"""A player's side of a race on the web, and a spectator's."""

import json
from dataclasses import replace
from unittest import mock

import pytest
from django.core.cache import caches

import engine
from engine import PROUT
from league.models import PrivateLink
from league.services import leagues, people
from races.models import Race
from races.web.models import Stage
from races.web.services import opening, stewarding
from races.web.tasks import run_web_races
from tests.club import Club
from tests.clubsite.api.script import Driving, Script
from tests.races.bots import SMALL
from tests.races.web.conftest import PLAIN, start
from tests.races.web.playing import open_friendly, switch_on

SCENE = {"schema": {"$ref": "#/components/schemas/Scene"}}
SECRET = "a-secret-of-the-dice"


def at(playing, tail=""):
    return f"/api/v1/races/{playing.race.public_id}/{tail}"


def car_at(playing, name, tail):
    return at(playing, f"cars/{playing.seat(name).public_id}/{tail}")


def car(scene, name):
    return next(each for each in scene["cars"] if each["name"] == name)


@pytest.fixture
def playing(club):
    return start(club)


@pytest.fixture
def due(client, club, playing):
    """Whoever is to choose a gear."""
    return Driving(client, club, str(playing.due.seat))


@pytest.fixture
def rival(client, club, playing):
    return Driving(client, club, "Sam" if str(playing.due.seat) == "Pat" else "Pat")


@pytest.mark.slow
def test_the_first_option_each_time_drives_from_the_car_to_a_record(client, club, check):
    playing = open_friendly(club, "Pat", bots=1, rules=replace(PROUT, laps=1), secret=SECRET)
    pat, kinds, stages = Driving(client, club), set(), {}
    assert pat.fault(f"GET {at(playing, 'record/')}") == (409, "no_record", [])
    while (scene := pat.do(f"GET {at(playing)}"))["stage"] != "done":
        (decision,) = scene["decisions"]
        if (scene["stage"], decision["kind"]) not in kinds:
            check(SCENE, scene)
        kinds.add((scene["stage"], decision["kind"]))
        stages[scene["stage"]] = scene
        answer = {"turn": decision["turn"], "option": decision["options"][0]["id"]}
        answer |= {"word": "apex"} if decision["kind"] == "car" else {}
        reply = json.dumps([scene, pat.do(f"POST {at(playing, 'decisions/')}", answer)])
        assert [each for each in (SECRET, playing.web.seed, pat.secret) if each in reply] == []
        run_web_races()

    check(SCENE, scene)
    assert {kind for _stage, kind in kinds} >= {"car", "lap", "tyres", "gear", "move"}
    assert [each["words"] for each in stages.values()] == [None, *[["apex"]] * 3]
    assert car(stages["tyres"], "Pat")["qualifying"]["total"] > 0
    assert car(scene, "Pat")["state"]["status"] == "finished"
    record = client.get(at(playing, "record/"))
    assert [p.name for p in engine.verify(record.text)] == [c["name"] for c in scene["cars"]]
    assert record.json()["fair_dice"]["secret"] == SECRET
    assert len(record.json()["events"]) == scene["events"]
    assert client.get(at(playing, "board/")).json() == {"name": "Paddock", "text": SMALL}


@pytest.mark.slow
def test_a_gear_is_answered_with_its_roll_and_the_cells_that_it_gives(playing, due):
    (asked,) = due.do(f"GET {at(playing)}")["decisions"]
    second = next(each for each in asked["options"] if each["id"] == "2")
    assert [face["roll"] for face in second["faces"]] == [2, 3, 4]
    assert sum(face["chance"] for face in second["faces"]) == pytest.approx(1)

    reply = due.send(f"POST {at(playing, 'decisions/')}", {"turn": asked["turn"], "option": "2"})
    (move,) = reply.json()["decisions"]
    assert (move["turn"], move["kind"], move["how"]) == (asked["turn"] + 1, "move", "roll")
    foreseen = next(face for face in second["faces"] if face["roll"] == move["cells"])
    assert move["options"][0]["move"]["cell"] in foreseen["cells"]
    assert len(move["options"][0]["move"]["path"]) == move["cells"]
    assert reply["ETag"] == due.send(f"GET {at(playing)}")["ETag"]


def test_ahead_counts_the_cells_to_the_far_end_of_the_next_corner(client, club):
    playing, pat = start(club, players="Pat", board=SMALL), Driving(client, club)
    scene = pat.do(f"GET {at(playing)}")
    board, (decision,) = engine.load_board(SMALL), scene["decisions"]
    cell, ahead = car(scene, "Pat")["state"]["cell"], decision["ahead"]
    assert (ahead["corner"], ahead["stops"]) == (1, 1)
    for cells, fits in ((ahead["room"], True), (ahead["room"] + 1, False)):
        assert any(not end.overshot for end in engine.reachable(board, cell, cells)) == fits


@pytest.mark.slow
def test_a_turn_is_played_once_and_only_by_its_own_player(
    client, club, playing, due, rival, script
):
    line, answer = f"POST {at(playing, 'decisions/')}", {"turn": playing.due.turn, "option": "2"}
    stranger, events = Driving(client, Club("Other", "lee")), playing.race.events.count()
    assert rival.fault(line, answer) == (403, "not_yours", [])
    assert stranger.fault(line, answer) == (403, "permission_denied", [])
    assert script.fault(line, answer) == (403, "permission_denied", [])
    assert client.post(at(playing, "decisions/"), answer, "application/json").status_code == 401
    assert playing.race.events.count() == events
    due.do(line, answer)
    again = due.send(line, answer | {"option": "1"})
    assert (again.status_code, again.json()["code"]) == (409, "already_played")
    assert "has been played already" in again.json()["detail"]


@pytest.mark.slow
def test_a_turn_that_the_clock_took_says_so(playing, due):
    answer = {"turn": playing.due.turn, "option": "2"}
    playing.run_out()
    run_web_races()
    assert due.fault(f"POST {at(playing, 'decisions/')}", answer) == (409, "out_of_time", [])


def test_a_bad_answer_names_its_field(playing, due):
    line, turn = f"POST {at(playing, 'decisions/')}", playing.due.turn
    for answer, fault in [
        ({"option": "2"}, (400, "invalid", ["turn"])),
        ({"turn": turn}, (400, "invalid", ["option"])),
        ({"turn": turn, "option": 2}, (400, "invalid", ["option"])),
        ({"turn": turn, "option": "2", "word": "late"}, (400, "invalid", ["word"])),
        ({"turn": turn, "option": "6"}, (409, "no_such_option", ["option"])),
        ({"turn": turn + 1, "option": "2"}, (409, "no_such_turn", ["turn"])),
    ]:
        assert due.fault(line, answer) == fault
    assert playing.due.turn == turn


@pytest.mark.slow
def test_a_move_that_puts_the_car_out_needs_confirming(client, club):
    playing, pat = start(club, players="Pat", board=SMALL), Driving(client, club)
    line, scene = f"POST {at(playing, 'decisions/')}", pat.do(f"GET {at(playing)}")
    while True:
        (decision,) = scene["decisions"]
        worst = max(decision["options"], key=lambda o: (o.get("gear"), o["risk"] == "out"))
        answer = {"turn": decision["turn"], "option": worst["id"]}
        if "move" in worst and worst["risk"] == "out":
            break
        scene = pat.do(line, answer)
    assert pat.fault(line, answer) == (409, "unconfirmed", ["confirm"])
    assert car(pat.do(line, answer | {"confirm": True}), "Pat")["state"]["status"] == "retired"


def test_a_car_and_its_word_are_hidden_from_rivals_and_can_be_built_again(client, club):
    playing = open_friendly(club, rules=PROUT)
    pat, sam = Driving(client, club), Driving(client, club, "Sam")
    line, built = f"POST {at(playing, 'decisions/')}", engine.Car(tyres=7, body=2)._asdict()
    assert pat.fault(line, {"turn": 1, "car": built | {"body": 3}}) == (409, "illegal_car", ["car"])
    assert pat.fault(line, {"turn": 1, "option": "fast"}) == (409, "no_such_option", ["option"])
    own = car(pat.do(line, {"turn": 1, "car": built, "word": "apex"}), "Pat")
    assert (own["built"], own["word"]) == (built, "apex")
    seen = sam.send(f"GET {at(playing)}")
    assert (car(seen.json(), "Pat")["built"], "apex" in seen.text) == (None, False)
    again = pat.do(f"POST {car_at(playing, 'Pat', 'rebuild/')}")["decisions"]
    assert [(each["turn"], each["own"]) for each in again] == [(2, False), (3, True)]


@pytest.mark.slow
def test_orders_are_followed_and_only_their_player_sees_them(playing, due, rival):
    name = str(playing.due.seat)
    line, orders = f"PUT {car_at(playing, name, 'orders/')}", {"gears": [2, 3], "aim": "safest"}
    assert rival.fault(line, orders) == (403, "not_yours", [])
    assert due.fault(line, {"gears": [7]}) == (400, "invalid", ["gears[0]"])
    assert car(due.do(line, orders), name)["orders"] == orders
    assert car(rival.do(f"GET {at(playing)}"), name)["orders"] is None
    run_web_races()
    assert car(due.do(f"GET {at(playing)}"), name)["state"]["gear"] >= 2


@pytest.mark.slow
def test_a_car_is_handed_to_a_bot_and_taken_back(playing, due):
    name, answer = str(playing.due.seat), {"turn": playing.due.turn, "option": "2"}
    assert car(due.do(f"PUT {car_at(playing, name, 'bot/')}"), name)["bot"] == "club"
    assert due.fault(f"POST {at(playing, 'decisions/')}", answer) == (409, "with_a_bot", [])
    scene = due.do(f"DELETE {car_at(playing, name, 'bot/')}")
    assert (car(scene, name)["bot"], scene["decisions"][0]["own"]) == (None, True)


def test_a_spectator_sees_who_is_to_play_and_no_option(client, playing):
    (decision,) = client.get(at(playing)).json()["decisions"]
    assert (decision["car"], decision["kind"]) == (playing.due.seat.public_id, "gear")
    assert (decision["own"], decision["options"]) == (False, [])


@pytest.mark.slow
def test_an_unchanged_race_is_304_with_no_scene(client, playing, due, django_assert_num_queries):
    line = f"GET {at(playing)}"
    etag = due.send(line)["ETag"]
    with (
        mock.patch("clubsite.api.races.base.watching", None),
        django_assert_num_queries(2),
    ):
        reply = due.send(line, **{"If-None-Match": f"W/{etag}"})
    assert (reply.status_code, reply["ETag"]) == (304, etag)
    assert "private" in reply["Cache-Control"]


@pytest.mark.slow
def test_the_etag_follows_the_viewer_the_language_a_turn_and_a_name(client, club, playing, due):
    def etag(**headers):
        return due.send(f"GET {at(playing)}", **headers)["ETag"]

    seen = [client.get(at(playing))["ETag"], etag(), etag(**{"Accept-Language": "fr"})]
    playing.play("2")
    seen.append(etag())
    people.update(named=club.league.players.get(name="Pat"), name="Patty", actor=club.actor)
    assert len({*seen, etag()}) == 5


@pytest.mark.slow
def test_a_scene_and_a_decision_have_a_budget(client, club, django_assert_max_num_queries):
    playing = start(club, players="Pat", bots=4, board=SMALL)
    pat, answer = Driving(client, club), {"turn": playing.due.turn, "option": "1"}
    reading, deciding = f"GET {at(playing)}", f"POST {at(playing, 'decisions/')}"
    with django_assert_max_num_queries(8):
        pat.do(reading)
    with django_assert_max_num_queries(25):
        pat.do(deciding, answer)


@pytest.mark.slow
def test_a_private_leagues_race_is_for_its_own_people(client, panel, club, playing, rival, script):
    other = Club("Other", "lee")
    leagues.update_league(league=other.league, connects=True, actor=other.actor)
    leagues.update_league(league=club.league, is_public=False, actor=club.actor)
    insiders = [rival, Script(client, club, "Reader", "read")]
    outsiders = [Driving(client, other), Script(client, other)]
    assert panel.get(at(playing)).status_code == 200
    client.logout()
    for address in (at(playing, tail) for tail in ("", "board/", "events/")):
        statuses = [each.send(f"GET {address}").status_code for each in (*insiders, *outsiders)]
        assert [*statuses, client.get(address).status_code] == [200, 200, 404, 404, 404]
    assert outsiders[1].send(f"POST {at(playing, 'pause/')}").status_code == 404


def test_a_link_opens_only_race_routes_and_only_until_it_is_replaced(club, playing, due):
    assert due.fault("GET standings/") == (401, "authentication_failed", [])
    assert due.fault("POST ~/friendlies/", {}) == (401, "authentication_failed", [])
    assert due.fault(f"POST {at(playing, 'pause/')}") == (403, "permission_denied", [])
    marshal = PrivateLink.objects.create(heat=club.round(1).heats.get_or_create()[0])
    PrivateLink.objects.filter(secret=due.secret).delete()
    revoked = due.secret
    for secret in (revoked, marshal.secret, "", "a\0é"):
        due.secret = secret
        assert due.fault(f"GET {at(playing)}") == (401, "authentication_failed", [])


@pytest.mark.slow
def test_a_guest_of_the_demo_drives_in_their_own_race_alone(client, club, playing, due):
    leagues.update_league(league=club.league, is_demo=True, actor=club.actor)
    club.league.refresh_from_db()
    web, due.secret = opening.open_for_guest(league=club.league, board=engine.load_board(SMALL))
    run_web_races()
    assert due.do(f"GET /api/v1/races/{web.race.public_id}/")["decisions"][0]["own"]
    assert [due.send(f"GET {a}").status_code for a in (at(playing), "/api/v1/races/")] == [401] * 2


@pytest.mark.slow
def test_events_come_in_pages_from_a_number_on(client, playing):
    stored = list(playing.race.events.values("number", "event"))
    found, address = [], at(playing, "events/?since=3&page_size=2")
    while address:
        page = client.get(address).json()
        found, address = found + page["results"], page["next"]
    assert (found, len(found) > 2) == (stored[2:], True)
    assert client.get(at(playing, "events/?since=9999")).json()["results"] == []
    assert list(client.get(at(playing, "events/?since=0")).json()["fields"]) == ["since"]


@pytest.mark.slow
def test_a_player_lists_their_races_and_sees_which_wait_for_them(club, playing, due, rival):
    over = open_friendly(club, str(playing.due.seat), rules=PLAIN)
    over.do(stewarding.call_off, reason="Late", actor=club.actor)

    def listed(caller, query=""):
        races = caller.do(f"GET /api/v1/races/{query}")["results"]
        return [(each["stage"], each["waiting"]) for each in races]

    assert listed(due) == [("called_off", False), ("racing", True)]
    assert listed(due, "?stage=racing") == [("racing", True)]
    assert listed(rival) == [("racing", False)]
    assert due.fault("GET /api/v1/races/?stage=over") == (400, "invalid", ["stage"])


def test_a_player_starts_practice_which_the_league_does_not_list(client, club):
    pat, line = Driving(client, club), "POST /api/v1/races/practice/"
    wanted = {"circuit": "Pinewood", "bots": 2, "laps": 1, "grid": "d20"}
    assert pat.fault(line, wanted) == (409, "web_off", [])
    switch_on(club)
    assert pat.fault(line, wanted | {"bots": 30}) == (409, "grid_size", ["bots"])
    assert "old-quarry" in pat.send(line, {"circuit": "Monaco"}).json()["fields"]["circuit"]
    reply = pat.send(line, wanted)
    scene = reply.json()
    assert (reply.status_code, scene["purpose"], scene["circuit"]) == (201, "practice", "Pinewood")
    assert (scene["laps"], scene["rules"]["grid"], len(scene["cars"])) == (1, "d20", 3)
    assert Race.objects.get().stage == Stage.BUILDING
    assert client.get("/api/v1/leagues/harbour-club/races/").json()["count"] == 0


def test_each_link_has_a_rate_of_its_own(client, playing, due, rival, settings, time_machine):
    settings.API_RATE = 1
    caches["counters"].clear()
    time_machine.move_to(playing.race.created_at, tick=False)
    assert [due.send(f"GET {at(playing)}").status_code for _ in range(2)] == [200, 429]
    assert rival.send(f"GET {at(playing)}").status_code == 200
    assert client.get(at(playing)).status_code == 200
