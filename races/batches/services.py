"""Starts and cancels a circuit's batch, and shares its chunks among the workers."""

import datetime as dt
import secrets
from collections import Counter

from django.db import transaction
from django.utils import timezone

from engine import load_board
from engine.batches.intervals import FEWEST_RACES
from engine.batches.running import chunks
from engine.batches.tallies import Tally
from engine.rules import RuleSet, write_rules
from league import limits
from league.actors import SYSTEM, Actor
from league.jobs.leases import Lease, claim
from league.jobs.queueing import queue_on_commit
from league.models import Change, Circuit
from league.services.changes import gone, lock_league, record
from league.words import Refusal
from league.words import gettext_noop as _
from races.batches.models import Chunk, CircuitBatch
from races.batches.queries import due_chunks, unfinished_batch

TASK = "races.batches.tasks.run_batches"
MOST_RACES = 10_000
LEASE = dt.timedelta(minutes=2)
# A second or so of racing: long beside its two writes, and short beside its lease.
_LAPS_A_CHUNK = 300


@transaction.atomic
def start_batch(
    *,
    circuit: Circuit,
    races: int,
    cars: int,
    laps: int,
    rules: RuleSet,
    actor: Actor,
    seed: str = "",
) -> CircuitBatch:
    """Queue a batch of bot races on a circuit. The last report stands until this one is ready."""
    lock_league(circuit.league)
    if not (found := Circuit.objects.filter(pk=circuit.pk).select_related("league").first()):
        raise gone()
    _check(found, races, cars, laps)
    CircuitBatch.objects.filter(circuit=found, failed=True).delete()
    if unfinished_batch(found):
        raise Refusal("batch_running", _("races are already being run on this circuit."))
    batch = CircuitBatch.objects.create(
        circuit=found,
        board=found.board,
        weather_table=found.weather_table,
        rules=write_rules(rules),
        seed=seed or secrets.token_hex(4),
        races=races,
        cars=cars,
        laps=laps,
    )
    parts = chunks(races, max(_LAPS_A_CHUNK // (cars * laps), 1))
    Chunk.objects.bulk_create(Chunk(batch=batch, first=p[0], last=p[-1]) for p in parts)
    record(found.league, actor, Change.Code.BATCH_STARTED, name=found.name)
    queue_on_commit(TASK)
    return batch


def _check(circuit: Circuit, races: int, cars: int, laps: int) -> None:
    if not circuit.league.simulates:
        raise Refusal("bots_off", _("simulated races are switched off in the league's settings."))
    if not circuit.board:
        raise Refusal("no_board", _("give the circuit a board first."))
    if not FEWEST_RACES <= races <= MOST_RACES:
        template = _("a report takes %(least)s to %(most)s races.")
        raise Refusal("batch_size", template, least=FEWEST_RACES, most=MOST_RACES)
    if not 1 <= cars <= (places := len(load_board(circuit.board).grid)):
        template = _("this board takes 1 to %(places)s cars, not %(cars)s.")
        raise Refusal("grid_size", template, places=places, cars=cars)
    if not 1 <= laps <= limits.LAPS:
        raise Refusal("batch_laps", _("a race is 1 to %(most)s laps."), most=limits.LAPS)


@transaction.atomic
def cancel_batch(*, circuit: Circuit, actor: Actor) -> None:
    lock_league(circuit.league)
    if not (batch := unfinished_batch(circuit)):
        raise Refusal("no_batch", _("no races are being run on this circuit."))
    batch.delete()
    record(circuit.league, actor, Change.Code.BATCH_CANCELLED, name=circuit.name)


def claim_chunk() -> tuple[Chunk, Lease] | None:
    due = due_chunks().select_related("batch__circuit__league").defer("batch__tally")
    while chunk := due.first():
        if lease := claim(chunk, LEASE):
            return chunk, lease
    return None


@transaction.atomic
def submit_chunk(*, chunk: Chunk, tally: Tally) -> None:
    """Add a chunk's tally to its batch, unless another worker was first or the batch is gone."""
    circuit = chunk.batch.circuit
    try:
        lock_league(circuit.league)
    except Refusal:
        return
    if not Chunk.objects.filter(pk=chunk.pk).delete()[0]:
        return
    batch = CircuitBatch.objects.get(pk=chunk.batch_id)
    total = Counter(batch.tally)
    # Adding with + would drop the scores below zero.
    total.update(tally)
    batch.tally, batch.races_done = total, total["races"]
    if batch.races_done == batch.races:
        batch.finished_at = timezone.now()
        CircuitBatch.objects.filter(circuit=circuit).exclude(pk=batch.pk).delete()
        record(circuit.league, SYSTEM, Change.Code.BATCH_FINISHED, name=circuit.name)
    batch.save(update_fields=("tally", "races_done", "finished_at"))


@transaction.atomic
def fail_batch(*, batch: CircuitBatch) -> None:
    lock_league(batch.circuit.league)
    CircuitBatch.objects.filter(pk=batch.pk, finished_at=None).update(failed=True)
    Chunk.objects.filter(batch=batch).delete()
