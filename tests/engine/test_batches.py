import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from engine import drive, load_board, verify, write_record
from engine.batches.batch import Batch, Paddock
from engine.batches.intervals import Estimate, clear_best, share, weighted_score, wilson
from engine.batches.plans import PLANS
from engine.batches.report import Report
from engine.batches.running import Outcome, chunks, run_chunk
from engine.batches.tallies import count_scores, count_shares
from engine.bots.driving import BOTS
from engine.planning.racing import race_table
from engine.racing.events import Serviced
from engine.weather import Weather
from tests.engine.boards import CIRCUITS
from tests.races.bots import SMALL

BOARD = load_board(SMALL)
BATCH = Batch(SMALL, "test", cars=4, laps=2, weather=Weather.SUN, for_report=True)


@pytest.fixture(scope="module")
def whole():
    return run_chunk(BATCH, range(1, 31))


@pytest.mark.slow
def test_a_batch_gives_the_same_however_it_is_split(whole):
    parts = {numbers: run_chunk(BATCH, numbers) for numbers in reversed(chunks(30, 7))}
    merged = Outcome()
    for numbers in chunks(30, 7):
        merged.add(parts[numbers])
    assert (merged.races, merged.tally) == (whole.races, whole.tally)
    assert {type(count) for count in merged.tally.values()} == {int}


def test_the_seconds_of_several_processes_are_those_of_the_busiest():
    outcome = Outcome()
    for process, seconds in ((1, 2.0), (2, 2.5), (1, 1.0)):
        outcome.add(Outcome(spent={process: seconds}))
    assert outcome.seconds == 3


@pytest.mark.slow
def test_no_table_or_car_is_made_once_the_races_have_begun(monkeypatch):
    paddock = Paddock(replace(BATCH, board=SMALL + "\n", weather=Weather.RAIN))
    made = race_table.cache_info().misses
    monkeypatch.setattr(BOTS["ace"], "build", None)
    races = [drive(start.race, start.bots) for start in map(paddock.start, range(3))]
    assert any(race.state.track.is_wet for race in races)
    assert race_table.cache_info().misses == made


def test_boxes_and_plans_are_dealt_evenly_and_apart_from_the_grid():
    paddock = Paddock(replace(BATCH, cars=5, bots=("rookie",)))
    starts = [paddock.start(number) for number in range(600)]
    assert all(set(start.plans) == set(PLANS) for start in starts)
    for dealt, kinds in (
        ([start.plans[0] for start in starts], PLANS),
        ([start.race.setup.entrants[0].box for start in starts], BOARD.pit.boxes),
    ):
        even = pytest.approx(600 / len(kinds), rel=0.3)
        assert Counter(dealt) == dict.fromkeys(kinds, even)


@pytest.mark.slow
def test_a_car_keeps_to_its_plan_in_a_race_that_verifies():
    board = CIRCUITS[1].read_text("utf-8")
    start = Paddock(replace(BATCH, board=board, cars=8, laps=3)).start(1)
    race = drive(start.race, start.bots)
    assert [car.tyres for car in race.setup.entrants] == [plan.start for plan in start.plans]
    stops = [event for event in race.events if isinstance(event, Serviced)]
    assert [stop.tyres for stop in stops] == [start.plans[stop.car].then for stop in stops]
    assert {stop.tyres for stop in stops} == {"hard", "soft"}
    assert list(verify(write_record(race))) == race.classification


def test_the_report_agrees_with_the_classifications(whole):
    report = Report(BOARD, 4, whole.tally)
    winners = Counter(race[0][0].car + 1 for race in whole.races)
    assert [rate.value for rate in report.wins.values()] == [winners[n] / 30 for n in (1, 2, 3, 4)]
    out = sum(placing.status == "retired" for race in whole.races for placing, _bot in race)
    assert report.retired.value == out / 120
    for parts in (report.outs, report.causes):
        assert sum(rate.value for rate in parts.values()) == pytest.approx(out / 120)
    assert sum(gain.value for gain in report.plans.values()) == pytest.approx(0)


def test_the_racing_line_follows_the_arrows_for_one_lap(whole):
    cells = [cell for stretch in Report(BOARD, 4, whole.tally).line for cell in stretch.cells]
    assert cells[0] in BOARD.finish
    assert all(other in one.links for one, other in pairwise(cells))
    assert set(cells[-1].links) & set(BOARD.finish)


def test_a_stand_whose_car_always_beats_the_other_gains_half_a_place():
    boxes, tally = list(BOARD.pit.boxes), Counter()
    for first in boxes:
        for second in set(boxes) - {first}:
            gain = 1 if first < second else -1
            count_scores(tally, "box", {first: gain, second: -gain})
    stands = Report(BOARD, 2, tally).stands(1)
    assert [stands[(box,)].value for box in (boxes[0], boxes[-1])] == pytest.approx([0.5, -0.5])
    assert Report(BOARD, 2, tally).exit_over_entry.value < 0


def test_wilson_gives_the_textbook_interval():
    assert wilson(0.5, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_ten_cars_that_always_go_out_together_count_as_one():
    tally = Counter()
    for out in [10] * 20 + [0] * 80:
        count_shares(tally, "out", {"all": out}, of=10)
    assert share(tally, "out", "all") == pytest.approx(wilson(0.2, 100))


def test_the_interval_of_a_stand_that_is_worth_nothing_holds_zero_19_times_in_20():
    chance, held = random.Random(1), 0
    for _batch in range(400):
        tally = Counter()
        for _race in range(30):
            count_scores(tally, "box", dict(enumerate(chance.sample([3, 1, -1, -3], 4))))
        _value, low, high = weighted_score(tally, "box", {0: 0.25, 1: 0.25})
        held += low <= 0 <= high
    assert 370 <= held <= 390


def test_nothing_is_best_while_another_interval_reaches_its_own():
    assert clear_best({"a": Estimate(3, 2, 4), "b": Estimate(1, 0, 2.1)}) is None
    assert clear_best({"a": Estimate(3, 2, 4), "b": Estimate(1, 0, 1.9)}) == "a"
    assert clear_best({"a": Estimate(3, 2, 4)}) is None
