"""A simulated round's long computations. Plain Python, so that another process can run them."""

import multiprocessing
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from engine import Entrant, QualifyingLap, Race, SeededDice, drive, load_board
from engine.bots.driving import BOTS
from engine.laps import Conditions, NotedLap
from engine.records.record import read_setup, record_of, write_event
from engine.records.verification import verify_record
from engine.rules import RuleSet

Compute = Callable[..., Any]


@contextmanager
def computer() -> Iterator[Compute]:
    """Calls a function of this module. A worker's thread would slow the pages of its process."""
    if threading.current_thread() is threading.main_thread():
        yield lambda function, *arguments: function(*arguments)
        return
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield lambda function, *arguments: pool.submit(function, *arguments).result()


def qualify(
    board: str,
    entrant: Entrant,
    rules: RuleSet,
    conditions: Conditions,
    debris: Sequence[str],
    seed: str,
) -> tuple[NotedLap, str | None]:
    dice = SeededDice(seed)
    lap = QualifyingLap(
        load_board(board), entrant, dice=dice, rules=rules, conditions=conditions, debris=debris
    )
    drive(lap)
    return lap.settle()


def race(
    document: dict[str, Any], bots: Sequence[str], seed: str
) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Its events and its classification, once a second run has verified them."""
    record = record_of(
        drive(Race.of(read_setup(document), SeededDice(seed)), [BOTS[n] for n in bots])
    )
    return list(map(write_event, record.events)), list(map(asdict, verify_record(record)))
