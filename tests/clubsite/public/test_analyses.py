import csv
import datetime as dt
import io
import json

import pytest
from django.test import Client
from django.utils import timezone

from engine.records.record import write_record
from league.models import JobFailure
from league.services import leagues
from league.words import Refusal
from races.models import Analysis, Race
from races.replays import stored_record
from races.services.simulations import queue_race
from races.tasks import analyse_races, run_races
from tests.clubsite.forms import send, visit, words
from tests.night import sign_up
from tests.races.bots import SMALL, publish, simulate

pytestmark = pytest.mark.slow


def page(client, race):
    return client.get(f"{race.get_absolute_url()}analysis/")


def test_a_race_is_analysed_by_a_job_and_shown_to_those_who_may_watch_it(panel, club, evening):
    sign_up(club, "<img src=x onerror=alert(1)>")
    race = simulate(evening)
    assert "on its way" in words(page(panel, race))
    analyse_races()
    assert page(Client(), race).status_code == 404
    publish(evening)
    shown = page(Client(), race).text
    assert shown.count('<rect class="dice"') == 2 * len(race.crews)
    assert 'class="board closeup"' in shown
    assert ("&lt;img src=x" in shown, "<img src=x" in shown) == (True, False)


def test_each_lap_is_analysed_for_the_driver_who_drove_it(evening):
    race = simulate(evening)
    analyse_races()
    totals = {line.runner.key: line.total for line in evening.night.grid}
    laps = race.analysis.qualifying_laps
    assert {race.crews[lap["car"]]["driver"]: lap["taken"] for lap in laps} == totals


def test_a_race_from_before_laps_were_kept_is_analysed_without_them(panel, evening):
    race = simulate(evening)
    Race.objects.update(qualifying_laps=[])
    analyse_races()
    shown = words(page(panel, race))
    assert ("Decisions" in shown, "No qualifying lap" in shown) == (True, True)


def test_an_analysis_is_taken_over_only_when_its_lease_has_run_out(evening):
    race, now = simulate(evening), timezone.now()
    Analysis.objects.create(race=race, due_at=now + dt.timedelta(minutes=1))
    analyse_races()
    assert not Analysis.objects.get().cars
    Analysis.objects.update(due_at=now)
    analyse_races()
    assert len(Analysis.objects.get().cars) == len(race.crews)


def test_a_damaged_race_says_so_and_is_not_tried_again(panel, evening):
    race = simulate(evening)
    Race.objects.update(qualifying_laps=[{"car": 0}])
    analyse_races()
    analyse_races()
    assert "could not be analysed" in words(page(panel, race))
    assert JobFailure.objects.get().times == 1


def test_the_commissioner_chooses_the_bot(panel, club, evening):
    leagues.update_league(league=club.league, simulates=True, actor=club.actor)
    send(visit(panel, "simulate", club.season, evening.round), bot="ace", board="harbour")
    Race.objects.update(board=SMALL)
    run_races()
    analyse_races()
    race = Race.objects.get()
    assert {crew["bot"] for crew in race.crews} == {"ace"}
    assert max(lap["decisions"] for lap in race.analysis.qualifying_laps) < 0.01


def test_an_unknown_bot_is_refused(club, evening):
    board = stored_record(simulate(evening, preview=True)).setup.board
    with pytest.raises(Refusal, match="no bot called pro"):
        evening.do(queue_race, board=board, preview=True, bot="pro")


def test_verify_prints_the_analysis_in_each_format(command, file, evening):
    record = file(write_record(stored_record(simulate(evening))).encode(), "race.json")
    table, sheet, document = (
        command("verify", record, "--analyse", "--format", kind)
        for kind in ("table", "csv", "json")
    )
    lines = json.loads(document)["classification"]
    for line in lines:
        total = line["expected"] + line["dice"] + line["decisions"] + line["traffic"]
        assert total == pytest.approx(line["turns"] + line["unrun"])
    rows = csv.DictReader(io.StringIO(sheet))
    assert [float(row["dice"]) for row in rows] == [line["dice"] for line in lines]
    assert "dice  " in table
