"""Draws the heats that are left, many endings at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from league.names import name_key
from league.scoring.rows import Kind, by_heat
from league.titles.odds.form import read_form
from league.titles.outlook import OpenRound, Outlook, Seat

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Counts = NDArray[np.int64]


@dataclass(frozen=True, slots=True)
class Draw:
    """A round's races or its sprints. Each array is endings by seats."""

    round: int
    kind: Kind
    seats: Sequence[Seat]
    started: Flags
    table: Counts
    # Infinite for a car that retired or stayed away.
    position: Floats
    pole: Flags
    fastest_lap: Flags


class Endings:
    def __init__(self, outlook: Outlook, seed: int) -> None:
        self._dice = np.random.default_rng(seed)
        self._outlook = outlook
        self.heats = [
            (round_, kind, seats)
            for round_ in outlook.rounds
            for kind in Kind
            if round_.tables(kind) and (seats := outlook.starters(round_, kind))
        ]
        drivers = sorted({name_key(seat.driver) for *_, seats in self.heats for seat in seats})
        self._columns = {key: column for column, key in enumerate(drivers)}
        form = read_form(outlook, drivers)
        self._pace, self._doubt, self._starts, self._retires = (
            np.array([getattr(each, figure) for each in form])
            for figure in ("pace", "doubt", "starts", "retires")
        )
        published = by_heat(outlook.rows)
        raced, sprinted = ({key[0] for key in published if key[1] == kind} for kind in Kind)
        self._sprint_rate = len(sprinted & raced) / max(len(raced), 1)
        in_use = [outlook.rules(side) for side in outlook.sides]
        self._pays_pole = any(rules.pole_points for rules in in_use)
        self._pays_lap = any(rules.fastest_lap_points for rules in in_use)

    def draw(self, count: int) -> Iterator[Draw]:
        # Drawn once for an ending: a driver who is better than they look is so in every round.
        pace = self._pace + self._doubt * self._dice.standard_normal((len(self._pace), count)).T
        for round_, kind, seats in self.heats:
            yield self._heat(round_, kind, seats, pace)

    def _heat(self, round_: OpenRound, kind: Kind, seats: Sequence[Seat], paces: Floats) -> Draw:
        columns = [self._columns[name_key(seat.driver)] for seat in seats]
        pace, dice, tables = paces.T[columns].T, self._dice, round_.tables(kind)
        fate, starts = dice.random(pace.T.shape, np.float32).T, self._starts[columns]
        started = fate < starts
        if kind is Kind.SPRINT and not round_.sprint_is_sure:
            started &= dice.random((len(pace), 1)) < self._sprint_rate
        placed = started & (fate >= starts * self._retires[columns])
        table = np.zeros_like(pace, np.int64)
        if tables > 1:
            lots = np.where(started, dice.random(pace.shape), np.inf)
            table = lots.argsort(axis=1).argsort(axis=1) % tables

        # Random numbers are the main cost, so the bonuses borrow the luck of other endings.
        luck = dice.standard_normal((len(seats), len(pace) + 2), np.float32).T
        position = _positions(np.where(placed, luck[:-2] - pace, np.inf), table, tables)
        pole = lap = np.zeros_like(pace, bool)
        if kind is Kind.RACE and self._pays_pole:
            pole = _firsts(np.where(started, luck[1:-1] - pace, np.inf), table, tables)
        if kind is Kind.RACE and self._pays_lap:
            lap = _firsts(np.where(placed, luck[2:] - pace, np.inf), table, tables)
        return Draw(round_.number, kind, seats, started, table, position, pole, lap)


def _positions(times: Floats, table: Counts, tables: int) -> Floats:
    order = np.ascontiguousarray(times).argsort(axis=1)
    in_order = np.broadcast_to(np.arange(1.0, times.shape[1] + 1), times.shape)
    if tables > 1:
        sat = np.take_along_axis(table, order, axis=1)
        in_order = np.sum([(sat == n) * (sat == n).cumsum(axis=1) for n in range(tables)], axis=0)
    positions = np.empty_like(times)
    np.put_along_axis(positions, order, in_order, axis=1)
    return np.where(np.isfinite(times), positions, np.inf)


def _firsts(times: Floats, table: Counts, tables: int) -> Flags:
    firsts, endings = np.zeros_like(times, bool), np.arange(len(times))
    for number in range(tables):
        own = times if tables == 1 else np.where(table == number, times, np.inf)
        first = endings, own.argmin(axis=1)
        firsts[first] |= np.isfinite(own[first])
    return firsts
