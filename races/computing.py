"""A simulated round's long computations. Plain Python, so that another process can run them."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from engine import Entrant, QualifyingLap, Race, SeededDice, drive, load_board
from engine.bots.driving import BOTS
from engine.laps import Conditions, NotedLap
from engine.records.record import read_setup, record_of, write_event
from engine.records.verification import verify_record
from engine.rules import RuleSet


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
