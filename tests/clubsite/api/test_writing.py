"""A season, run through the API."""

import pytest

from league.models import Change
from tests.clubsite.api.script import order


def names(lines):
    return [line["driver"]["name"] for line in lines]


def matching(script, address):
    return {"If-Match": script.send(f"GET {address}")["ETag"]}


@pytest.mark.slow
def test_a_season_is_made_scored_closed_and_followed(club, script):
    made = script.do("POST ~/seasons/", {"name": "Cup", "scoring": {"points": [3, 1]}})
    assert (made["slug"], made["scoring"]["points"]) == ("cup", [3, 1])
    assert script.do("PATCH ~/seasons/cup/", {"slug": "c", "previous": None})["slug"] == "c"
    script.do("DELETE ~/seasons/c/")
    script.do("POST import/", {"text": "round;driver;position\n1;Ana;1\n1;Cleo;2\n"})
    script.do("PATCH ", {"scoring": {"points": [9, 6]}})
    assert club.points() == {"Ana": 9, "Cleo": 6}
    assert script.fault("DELETE ") == (409, "has_results", [])
    assert script.do("POST close/")["closed_at"]
    assert script.do("POST next/", {"name": "2027", "same_circuits": True})["previous"] == "2026"
    counts = [script.do(f"GET ~/seasons/2027/{each}/")["count"] for each in ("entries", "rounds")]
    assert counts == [4, 5]


@pytest.mark.slow
def test_the_clubs_own_table_can_be_imported_and_removed(club, script):
    script.do("POST import/", {"text": "driver,points\nBo,40\nAna,31\n", "totals": "official"})
    assert club.points() == {"Bo": 40, "Ana": 31}
    script.do("DELETE totals/official/")
    assert club.points() == {}


def test_race_rules_change_one_at_a_time_or_start_from_a_set(script):
    figures = [{"celsius": 30, "figure": 6}, {"celsius": 10, "figure": 4}]
    rules = script.do("PATCH race-rules/", {"laps": 2, "engine_figures": figures})
    assert (rules["laps"], rules["grid"], rules["engine_figures"]) == (
        2,
        "timed_lap",
        figures[::-1],
    )
    rules = script.do("PATCH race-rules/", {"name": "web", "pit_order": "draw"})
    assert (rules["laps"], rules["grid"], rules["pit_order"]) == (3, "d20", "draw")


def test_entries_are_added_changed_and_removed(club, script):
    lou = {"player": "Lou", "team": "Otter", "drivers": ["Fay", "Gus"]}
    script.do("POST sign-ups/", {"players": [lou]})
    otter = f"teams/{club.named('Otter').public_id}/"
    assert script.do(f"PATCH {otter}", {"keeps_rank": False})["owner"]["name"] == "Lou"
    assert script.do(f"PATCH {otter}", {"owner": None}) | {"team": ""} == {
        "team": "",
        "owner": None,
        "keeps_rank": False,
    }
    ana = club.named("Ana").public_id
    moved = script.do("POST entries/", {"driver": ana, "team": "heron", "first_round": 3})
    changed = script.do(f"PATCH entries/{moved['id']}/", {"last_round": 4})
    assert changed == moved | {"last_round": 4}
    script.do(f"DELETE entries/{moved['id']}/")
    (left,) = script.do(f"GET entries/?driver={ana}")["results"]
    # Removing the move hands its rounds back to the team that she came from.
    assert (left["team"]["name"], left["last_round"]) == ("Comet", 4)


def test_pitfall_11_a_near_match_is_asked_about(script):
    script.do("POST entries/", {"driver": "Eve Marlo"})
    reply = script.send("POST entries/", {"driver": "E. Marlo", "team": "Comet"})
    (question,) = reply.json()["questions"]
    assert (reply.status_code, list(question["choices"])) == (409, ["Eve Marlo", "="])
    answered = {"driver": "E. Marlo", "team": "Comet", "answers": {question["key"]: "Eve Marlo"}}
    assert script.do("POST entries/", answered)["driver"]["name"] == "Eve Marlo"


@pytest.mark.slow
def test_people_are_added_renamed_merged_and_deleted(club, script):
    player = script.do("POST ~/players/", {"name": "Lou", "email": "lou@club.example"})
    assert "lou@" not in str(player)
    script.do(f"DELETE ~/players/{player['id']}/")
    assert script.fault("POST ~/teams/", {"name": "comet"}) == (409, "name_taken", ["name"])
    double = script.do("POST ~/drivers/", {"name": "A. Voss"})
    ana = f"~/drivers/{club.named('Ana').public_id}/"
    script.do(f"PATCH {ana}", {"name": "Ana Voss"})
    merged = script.do(f"POST {ana}merge/", {"duplicate": double["id"]})
    assert sorted(merged["names"]) == ["A. Voss", "Ana", "Ana Voss"]
    script.do("POST #1/result/publish/", order(double["id"]))
    assert club.points() == {"Ana Voss": 10}
    assert script.fault(f"DELETE {ana}") == (409, "in_use", [])


@pytest.mark.slow
def test_the_calendar_is_kept(club, script):
    added = script.do("POST rounds/", {"circuit": "Lakeside", "number": 1, "date": "2027-03-14"})
    assert (added["name"], club.round(2).name) == ("Lakeside", "Harbour")
    changed = script.do("PATCH #1/", {"number": 6, "circuit": None, "report": "A *wet* one."})
    assert (changed["id"], changed["circuit"], changed["report"]) == (
        added["id"],
        None,
        "A *wet* one.",
    )
    assert script.do("POST #2/postpone/", {"number": 3})["status"] == "postponed"
    club.publish(1, "Ana Bo")
    script.do("POST #1/shorten/", {"laps": 1, "multiplier": "1/3"})
    assert club.points() == {"Ana": 3.3333, "Bo": 2}
    script.do("POST #1/cancel/", {"reason": "Miscounted"})
    assert club.points() == {}
    assert script.do("POST #1/reinstate/")["status"] == "scheduled"


@pytest.mark.slow
def test_stands_are_picked_in_turn_and_corrected(script):
    assert script.do("PUT #1/pits/", {"stands": 3})["free"] == [1, 2, 3]
    assert script.fault("POST #1/pits/picks/", {"turn": 2, "stand": 1}) == (
        409,
        "not_due",
        ["turn"],
    )
    script.do("POST #1/pits/picks/", {"turn": 1, "stand": 3})
    assert script.fault("POST #1/pits/picks/", {"turn": 2, "stand": 3})[2] == ["stand"]
    assert script.do("POST #1/pits/picks/", {"turn": 2, "stand": 2})["finished"]
    assert [t["stand"] for t in script.do("PUT #1/pits/picks/1/", {"stand": 2})["turns"]] == [2, 3]
    assert [t["due"] for t in script.do("DELETE #1/pits/picks/2/")["turns"]] == [False, True]
    assert script.do("DELETE #1/pits/")["stands"] is None


def test_a_pit_window_with_no_offset_is_in_the_leagues_zone(club, script, time_machine):
    time_machine.move_to("2027-03-01")
    type(club.league).objects.update(time_zone="Europe/Paris")
    plan = {"stands": 3, "window_hours": 24, "opens_at": "2027-03-14T20:00"}
    assert script.do("PUT #1/pits/", plan)["opens_at"] == "2027-03-14T19:00:00Z"
    assert [t["deadline"] for t in script.do("POST #1/pits/end-windows/")["turns"]] == [None] * 2


@pytest.mark.slow
def test_laps_are_recorded_corrected_and_ruled_on(script):
    script.do("POST #1/qualifying/weather/", {"weather": "sun"})
    script.do("PATCH #1/qualifying/", {"temperature": 20})
    soft = {"cars": [{"driver": "Ana", "tyres": "soft"}]}
    assert script.do("PATCH #1/qualifying/", soft)["temperature"] == 20
    lap = {"driver": "Ana", "rolls": 15, "overshot": 1, "time": 10235, "top_rolls": 1}
    (recorded,) = script.do("POST #1/qualifying/laps/", lap)["laps"]
    assert (recorded["total"], recorded["engine_dice_owed"]) == (17, 1), "softs pay double"
    assert script.fault("POST #1/qualifying/laps/", lap | {"rolls": 14})[1:] == (
        "has_run",
        ["driver"],
    )
    own = f"#1/qualifying/laps/{recorded['id']}/"
    assert script.do(f"POST {own}dice/", {"engine": [12]})["engine_rolls"] == [12]
    corrected = script.do(f"PATCH {own}", {"overshot": 0})
    assert (corrected["total"], corrected["time"], corrected["engine_rolls"]) == (15, 10235, [12])
    assert script.do(f"POST {own}ruling/", {"ruling": "void", "reason": "No"})["total"] is None
    script.do(f"DELETE {own}")
    sheet = {"text": "driver,rolls,time\nAna,16,1:42.35\nBo,15,1:39.02\n"}
    assert names(script.do("POST #1/qualifying/import/", sheet)["laps"]) == ["Ana", "Bo"]


@pytest.mark.slow
def test_the_orders_can_be_typed_rolled_and_overruled(club, script):
    dev, why = club.named("Dev").public_id, {"place": 1, "reason": "Leaves early"}
    assert names(script.do(f"PUT #1/running-order/moves/{dev}/", why)["order"])[0] == "Dev"
    assert names(script.do(f"DELETE #1/running-order/moves/{dev}/")["order"])[0] == "Ana"
    rolls = [
        {"driver": name, "rolls": [n]} for n, name in enumerate(("Ana", "Bo", "Cleo", "Dev"), 1)
    ]
    assert names(script.do("PATCH #1/grid/", {"method": "d20", "rolls": rolls})["grid"])[0] == "Dev"
    script.do("PATCH #1/grid/", {"method": "typed", "places": [{"driver": "Cleo", "place": 1}]})
    grid = script.do("POST #1/grid/set/")
    assert (grid["provisional"], names(grid["grid"])[0]) == (False, "Cleo")
    script.do("POST #1/result/publish/", order("Ana Bo Cleo Dev"))
    script.do(f"PUT #1/grid/moves/{dev}/", why)
    script.do("POST #1/grid/redo/", {"reason": "Misread"})
    assert [
        row["driver"] for row in script.do("GET #1/result/")["results"] if row["grid"] == 1
    ] == ["Dev"]


@pytest.mark.slow
def test_the_desk_takes_attendance_reserves_weather_and_cars(script):
    script.do("POST entries/", {"driver": "Eve", "reserve": True})
    script.do("POST #1/desk/attendance/", {"drivers": ["Bo"], "attendance": "absent"})
    script.do("POST #1/desk/reserves/", {"reserve": "Eve", "replaces": "Dev"})
    desk = script.do("POST #1/desk/weather/", {"weather": "rain"})
    assert (names(desk["cars"]), desk["weather"]) == (["Ana", "Cleo", "Eve"], "rain")
    car = {"driver": "Ana", "tyres": "wet", "points": desk["cars"][0]["points"] | {"brakes": 7}}
    assert script.fault("POST #1/desk/cars/", {"cars": [car]}) == (409, "illegal_cars", ["cars"])
    script.do("POST #1/desk/cars/", {"cars": [car], "allow_because": "A handicap"})
    steps = script.do("PUT #1/desk/steps/cars/", {"state": "done"})["steps"]
    assert (steps["grid"], steps["cars"], steps["result"]) == ("skipped", "done", "open")
    assert script.do("PUT #1/desk/steps/cars/", {"state": "open"})["steps"]["cars"] == "open"
    rows = script.do("POST #1/result/publish/", order("Eve Ana"))["results"]
    assert (rows[0]["team"], rows[0]["reserve"]) == ("Heron", True)


@pytest.mark.slow
def test_a_draft_is_published_corrected_and_withdrawn(club, script):
    script.do("PUT #1/result/draft/", order("Ana"))
    rows = [{"driver": "Bo", "status": "disqualified"}, {"driver": "Cleo"}, {"driver": "Ana"}]
    script.do("PUT #1/result/draft/", {"results": rows})
    assert club.points() == {}
    sheet = script.do("POST #1/result/publish/")
    assert (club.points(), club.points("teams")) == (
        {"Cleo": 10, "Ana": 6, "Bo": 0},
        {"Heron": 10, "Comet": 6},
    )
    logged = Change.objects.count()
    script.do("POST #1/result/publish/", {"results": sheet["results"]})
    assert Change.objects.count() == logged, "what was read can be sent back, and is no change"
    read = matching(script, "#1/result/")
    assert script.fault("POST #1/result/publish/", order("Ana"), **read)[2] == ["reason"]
    script.do("POST #1/result/publish/", order("Ana") | {"reason": "Recount"}, **read)
    assert club.points() == {"Ana": 10}
    script.do(
        "POST #1/result/withdraw/", {"reason": "Wrong round"}, **matching(script, "#1/result/")
    )
    assert script.do("POST #1/result/publish/", order("Bo"))["published"]["number"] == 3


def test_pitfall_7_a_script_does_not_overwrite_a_sheet_that_it_has_not_read(club, script):
    read = matching(script, "#1/result/")
    club.draft(1, "Dev Cleo")
    for line in ("PUT #1/result/draft/", "POST #1/result/publish/"):
        assert script.fault(line, order("Ana")) == (428, "if_match_required", [])
        assert script.fault(line, order("Ana"), **read) == (412, "out_of_date", [])
    assert script.fault("DELETE #1/result/draft/")[0] == 428
    assert script.do("DELETE #1/result/draft/", **matching(script, "#1/result/"))["draft"] == []


def test_a_sprint_and_a_second_table_have_sheets_of_their_own(club, script):
    club.score_by(sprint_points=[3, 1])
    heat = script.do("POST #1/result/publish/?kind=sprint", order("Ana Bo"))["heat"]
    script.do("POST #1/result/publish/?table=B", order("Bo Ana"))
    assert club.points() == {"Bo": 11, "Ana": 9}
    script.do(
        "POST rulings/", {"effect": "disqualify", "driver": "Ana", "heat": heat, "reason": "No"}
    )
    assert club.points() == {"Bo": 13, "Ana": 6}


def test_pitfall_5_a_ruling_is_made_and_withdrawn(club, script):
    club.publish(1, "Ana Cleo")
    ruling = {"effect": "adjust", "team": "Comet", "points": -2.5, "reason": "Late"}
    made = script.do("POST rulings/", ruling)
    assert (made["author"], club.points("teams")["Comet"]) == ("Timing laptop", 7.5)
    assert script.fault("POST rulings/", ruling | {"driver": "Bo"})[2] == ["driver"]
    assert script.fault("POST rulings/", ruling | {"effect": "race_ban"})[2] == ["round"]
    assert script.do(f"POST rulings/{made['id']}/withdraw/", {"reason": "Appeal"})["withdrawn_at"]
    assert club.points("teams")["Comet"] == 10
