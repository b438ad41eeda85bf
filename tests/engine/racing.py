"""Races that begin in the middle, on a board whose moves can be counted in the head.

On its straights the side lanes are half a cell ahead. So n steps from Mk end on M(k+n), or on
L(k+n-1) or R(k+n-1), and n steps from Lk end on L(k+n), M(k+n) or R(k+n-1). In its corners a car
keeps its lane, except on the step out of c1.L3.
"""

from contextlib import contextmanager

import pytest

from engine import PROUT, Car, Entrant, IllegalDecision, Race, ScriptedDice, load_board
from engine.racing.moves import MoveOption
from engine.weather import Track

SCHOOL_TEXT = """\
name School
weather rain=1-5 changeable=6-10 sun=11-20
straight 40 40 40
corner stops=1 short=3 long=3
  L  | . . >
  M | . . .
  R  | . . .
straight 40 40 40
corner stops=2 short=3 long=4
  L  | . . . .
  M | . . . .
  R  |   . . .
straight 2 2 2
corner stops=1 short=3 long=3
  L  | . . .
  M | . . .
  R  | . . .
straight 2 2 2
corner stops=2 short=3 long=3
  L  | . . .
  M | . . .
  R  | . . .
straight 40 40 40
corner stops=1 short=3 long=3
  L  | . . .
  M | . . .
  R  | . . .
finish s1.L10 s1.M10 s1.R10
grid s1.L8 s1.R8 s1.L5 s1.R5 s1.M3 c5.M2
pit cells=10 in=s1.R2,s1.R3 out=s1.R14,s1.R15 line=6 boxes=3-4,8
"""
SCHOOL = load_board(SCHOOL_TEXT)
# A d20 that harms nobody, and makes a plain start or a slow stop.
SAFE = 15

_scripts = []


@pytest.fixture(autouse=True)
def every_die_is_rolled():
    """Imported by each file of tests, so that a roll which is never asked for fails its test."""
    _scripts.clear()
    yield
    left = [dice.left for dice in _scripts if dice.left]
    assert not left, f"never rolled: {left}"


def scripted(rolls):
    _scripts.append(ScriptedDice(rolls))
    return _scripts[-1]


def school(changes):
    """The board, with the first place where each piece of text stands rewritten."""
    text = SCHOOL_TEXT
    for old, new in changes.items():
        assert old in text, old
        text = text.replace(old, new, 1)
    return load_board(text)


def car(name, at, gear=1, *, on="hard", box=None, **figures):
    """A standard car on its first lap. `figures` are the points it has left, and its state."""
    points = Car(**{part: figures.pop(part) for part in Car._fields if part in figures})
    entrant = Entrant(name, Car(*map(max, points, Car())), on, box)
    return (
        entrant,
        at,
        {"gear": gear, "points": points, "crossings": 1, "has_moved": True} | figures,
    )


def on_grid(name, at, **figures):
    return car(name, at, 0, crossings=0, has_moved=False, **figures)


# It plays next, so that a test can look at a car before its forced roll in 1st.
ZED = car("Zed", "s5.M1")


def race_on(*cars, dice=(), board=SCHOOL, rules=PROUT, debris=(), track="sun", round=0, **setup):
    """The cars play in the order given, unless `round` says that some have been played."""

    class Midway(Race):
        def first_state(self):
            state = super().first_state()
            placed = tuple(
                own._replace(cell=board.cell(at), **figures)
                for own, (_, at, figures) in zip(state.cars, cars, strict=True)
            )
            litter = frozenset(map(board.cell, debris))
            return state._replace(cars=placed, debris=litter, track=Track(track), round=round)

    return Midway(board, [each[0] for each in cars], dice=scripted(dice), rules=rules, **setup)


def turn(race, gear, to, **how):
    race.shift(gear)
    race.move(to, **how)
    return race


def moves(race):
    return [option for option in race.due.options if isinstance(option, MoveOption)]


def ends(race, brakes=0):
    return {move.cell for move in moves(race) if move.brakes == brakes}


def gears(race):
    return [option.gear for option in race.due.options]


def due(race):
    return race.due and (race.due.car.name, race.due.kind)


def where(race, name="Ada"):
    return race.car(name).cell.name


def points(race, name="Ada"):
    return race.car(name).points


def status(race, name="Ada"):
    return race.car(name).status


def debris(race):
    return {cell.name for cell in race.state.debris}


def result(race):
    return [placing.name for placing in race.classification]


@contextmanager
def refused(race, clause):
    """The decision made inside is illegal under this clause, and changes nothing."""
    before = race.state, list(race.events), list(race.dice.left), race.due
    with pytest.raises(IllegalDecision) as refusal:
        yield
    assert refusal.value.clause == clause, str(refusal.value)
    assert (race.state, list(race.events), race.dice.left, race.due) == before, "the race changed"
