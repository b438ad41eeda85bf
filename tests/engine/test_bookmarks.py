"""A race that is put down and taken up again at every decision is the same race."""

import json

import pytest

from engine import Race, SeededDice
from engine.racing import events as e
from engine.records.bookmarks import bookmark_of, resume
from engine.records.replaying import decide
from tests.engine.any_race import any_race
from tests.engine.boards import CIRCUITS, read


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_race_taken_up_from_its_bookmark_at_every_decision_is_unchanged(seed):
    whole = any_race(read(CIRCUITS[seed]), seed, most_cars=6, most_laps=2)
    race = Race.of(whole.setup, SeededDice(seed))
    events, longest = list(race.events), 0
    while len(events) < len(whole.events):
        bookmark = json.loads(json.dumps(bookmark_of(race)))
        since = events[bookmark["events"] :]
        race, longest = resume(whole.setup, str(seed), bookmark, since), max(longest, len(since))
        decide(race, whole.events[len(events)])
        events += race.events[len(since) :]
    assert (events, race.state) == (list(whole.events), whole.state)
    assert longest < 20


def test_with_no_bookmark_the_events_alone_are_enough():
    race = Race(read(CIRCUITS[0]), ["Ada", "Bo", "Cy"], dice=SeededDice("x"))
    race.play(race.due.options[0])
    race.disqualify("Bo")
    again = resume(race.setup, "x", None, race.events)
    assert (again.state, list(again.due.options)) == (race.state, list(race.due.options))
    assert e.Disqualified(1) in again.events


def test_a_bookmark_names_no_one():
    race = Race(read(CIRCUITS[0]), ["Ada Lovelace"], dice=SeededDice("secret seed"))
    text = json.dumps(bookmark_of(race))
    assert "Ada" not in text
    assert "secret" not in text
