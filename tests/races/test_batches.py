import datetime as dt
from collections import Counter

import pytest
from celery.worker import state
from django.urls import reverse
from django.utils import timezone

from engine import PROUT, load_board
from engine.batches.running import run_chunk
from engine.batches.tallies import count_scores
from league.models import Change, Circuit, JobFailure
from league.services import leagues, people, rounds
from league.services.links import issue_private_link
from league.words import Refusal
from races.batches import services, tasks
from races.batches.models import Chunk, CircuitBatch
from races.batches.services import cancel_batch, claim_chunk, start_batch, submit_chunk
from tests.races.bots import SMALL
from tests.servers import wait_for

NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def _three_chunks(monkeypatch):
    monkeypatch.setattr(services, "_LAPS_A_CHUNK", 30)


def circuit_of(club, board=SMALL):
    leagues.update_league(league=club.league, simulates=True, actor=club.actor)
    return people.add(model=Circuit, league=club.league, name=NAME, board=board, actor=club.actor)


def start(club, circuit, **changes):
    size = {"races": 30, "cars": 3, "laps": 1} | changes
    return start_batch(circuit=circuit, rules=PROUT, actor=club.actor, seed="test", **size)


def address(name, circuit):
    return reverse(name, args=[circuit.league.slug, circuit.public_id])


@pytest.fixture
def circuit(club):
    return circuit_of(club)


@pytest.fixture
def no_messages(monkeypatch):
    monkeypatch.setattr(tasks, "queue", lambda task: None)


@pytest.mark.slow
def test_a_real_worker_gives_the_tally_of_one_unbroken_run(live_club, worker):
    batch = start(live_club, circuit_of(live_club))
    wait_for(CircuitBatch.objects.exclude(finished_at=None).exists, "the batch")
    wait_for(lambda: not state.active_requests, "the job's end")
    batch.refresh_from_db()
    assert batch.tally == dict(run_chunk(batch.plain, range(1, 31)).tally)
    assert (batch.races_done, Chunk.objects.count()) == (30, 0)


def take_chunk():
    return (claim_chunk() or [None])[0]


def test_a_chunk_whose_worker_went_quiet_is_taken_again_and_counts_once(
    club, circuit, time_machine
):
    batch = start(club, circuit)
    taken = [take_chunk() for _worker in range(4)]
    assert [chunk and chunk.first for chunk in taken] == [1, 11, 21, None]
    time_machine.move_to(timezone.now() + dt.timedelta(minutes=3))
    for chunk in (take_chunk(), taken[0]):
        submit_chunk(chunk=chunk, tally=Counter({"races": 10, "box 3": -4}))
    batch.refresh_from_db()
    assert (batch.tally, batch.finished_at) == ({"races": 10, "box 3": -4}, None)


def test_a_second_thread_of_a_worker_leaves_the_batch_to_the_first(club, circuit, monkeypatch):
    start(club, circuit)
    calls = []
    monkeypatch.setattr(tasks, "claim_chunk", lambda: calls.append(tasks.run_batches()))
    tasks.run_batches()
    assert len(calls) == 1


@pytest.mark.slow
def test_cancelling_drops_the_chunk_in_hand_and_keeps_the_last_report(club, circuit, no_messages):
    first = start(club, circuit)
    tasks.run_batches()
    start(club, circuit)
    chunk = take_chunk()
    cancel_batch(circuit=circuit, actor=club.actor)
    submit_chunk(chunk=chunk, tally=Counter(races=10))
    assert (CircuitBatch.objects.get(), Chunk.objects.count()) == (first, 0)
    assert club.league.changes.first().code == Change.Code.BATCH_CANCELLED
    second = start(club, circuit)
    tasks.run_batches()
    assert CircuitBatch.objects.get() == second


def test_a_fault_ends_the_batch_and_lets_another_start(
    club, circuit, panel, monkeypatch, no_messages
):
    start(club, circuit)
    monkeypatch.setattr(tasks, "run_chunk", None)
    tasks.run_batches()
    assert (JobFailure.objects.count(), Chunk.objects.count()) == (1, 0)
    assert "could not be run" in panel.get(address("admin:batch", circuit)).text
    assert start(club, circuit) == CircuitBatch.objects.get()


def test_a_batch_is_refused_with_the_cause(club, circuit):
    def refused(saying, **changes):
        with pytest.raises(Refusal, match=saying):
            start(club, circuit, **changes)

    refused("30 to 10000 races", races=29)
    refused("1 to 5 cars, not 6", cars=6)
    refused("1 to 20 laps", laps=21)
    start(club, circuit)
    refused("already being run")
    people.update(named=circuit, board="", actor=club.actor)
    refused("a board first")
    leagues.update_league(league=club.league, simulates=False, actor=club.actor)
    refused("switched off")


@pytest.mark.slow
def test_the_panel_starts_follows_and_cancels_a_batch(circuit, panel):
    page = address("admin:batch", circuit)
    assert page in panel.get(address("admin:board", circuit)).text
    assert "1 to 5 cars, not 6" in panel.post(page, {"races": 30, "cars": 6, "laps": 1}).text
    panel.post(page, {"races": 30, "cars": 3, "laps": 1})
    stamp = panel.get(page + "?stamp").text
    submit_chunk(chunk=take_chunk(), tally=Counter(races=10))
    assert panel.get(page + "?stamp").text != stamp
    assert "10 of 30 races" in panel.get(page).text
    after = panel.post(page, {"cancel": ""}, follow=True).text
    assert ("The races are cancelled" in after, "Run the races" in after) == (True, True)
    assert "No races are being run" in panel.post(page, {"cancel": ""}, follow=True).text


@pytest.mark.slow
def test_the_report_is_shown_until_the_board_changes(
    club, circuit, client, no_messages, django_assert_max_num_queries
):
    report, home = address("pages:circuit_report", circuit), address("pages:circuit", circuit)
    start(club, circuit)
    assert report not in client.get(home).text
    tasks.run_batches()
    assert report in client.get(home).text
    with django_assert_max_num_queries(4):
        page = client.get(report).text
    assert all(part in page for part in ("racing-line", "No stand is clearly the best", "&lt;img"))
    assert NAME not in page
    people.update(named=circuit, board=SMALL.replace("stops=2", "stops=1"), actor=club.actor)
    assert "The board has changed" in client.get(report).text
    assert report not in client.get(home).text


@pytest.mark.slow
@pytest.mark.parametrize(("exit_at_first", "best"), [(False, 1), (True, 2)])
def test_the_pit_choice_advises_the_stand_whose_boxes_did_best(
    evening, circuit, panel, exit_at_first, best
):
    club, tally = evening.club, Counter()
    boxes = list(load_board(SMALL).pit.boxes)
    for _race in range(30):
        count_scores(tally, "box", {boxes[0]: 2, boxes[-1]: -2})
    start(club, circuit)
    CircuitBatch.objects.update(tally=tally, finished_at=timezone.now())
    rounds.update_round(round_=evening.round, circuit=circuit, actor=club.actor)
    evening.open_pits(2, exit_at_first=exit_at_first)
    link = issue_private_link(holder=club.league.players.first(), actor=club.actor)
    desk = reverse("admin:desk_pits", args=[club.season.public_id, evening.round.public_id])
    for page in (desk, link.get_absolute_url()):
        assert f"stand {best} is clearly the best" in panel.get(page).text
    leagues.update_league(league=club.league, simulates=False, actor=club.actor)
    assert "Advice" not in panel.get(desk).text
