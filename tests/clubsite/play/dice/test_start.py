"""`verify` judges a web race's qualifying laps, and holds its grid and weather to their rolls."""

import json

import pytest
from django.core.management import CommandError

from races.web.records import record_text
from tests.clubsite.play.dice.races import BY_LAP, friendly

pytestmark = pytest.mark.slow


@pytest.fixture
def verdict(command, file):
    def verdict(record):
        path = file(json.dumps(record), "race.json")
        return json.loads(command("verify", path, "--format", "json"))["start"]

    return verdict


def test_q11_laps_are_played_again_and_the_grid_must_follow_their_totals(club, verdict):
    playing = friendly(club, bots=3, rules=BY_LAP)
    record = json.loads(record_text(playing.race))
    assert verdict(record) == {"laps": 4, "grid": True, "weather": True}

    totals = [seat.total for seat in playing.web.seats.order_by("car")]
    assert totals[0] != totals[-1]
    for lap in record["start"]["laps"]:
        lap["car"] = 3 - lap["car"]
    assert verdict(record)["grid"] is False

    events = record["start"]["laps"][0]["events"]
    next(event for event in events if event["event"] == "moved")["to"] = "c2.M1"
    with pytest.raises(CommandError, match=r"the qualifying lap of .*: event \d+: M1"):
        verdict(record)


def test_a_grid_by_d20_and_the_weather_are_compared_with_their_rolls(club, command, file, verdict):
    record = json.loads(record_text(friendly(club).race))
    assert verdict(record) == {"laps": 0, "grid": True, "weather": True}

    other = "rain" if record["weather"] != "rain" else "sun"
    record["start"]["grid_streams"].reverse()
    record["start"]["weather_table"] = f"{other}=1-20"
    said = command("verify", file(json.dumps(record), "race.json"))
    assert "The grid is NOT the one that the dice gave" in said
    assert "The weather is NOT the one that the dice gave" in said

    for damaged in ([], {}, record["start"] | {"laps": [7]}, record["start"] | {"laps": None}):
        with pytest.raises(CommandError, match="start"):
            verdict(record | {"start": damaged})
