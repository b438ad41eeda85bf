"""The decisions that a race asks for, and why one is refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple, get_args

from engine.boards.board import Cell, Lane
from engine.racing.events import Part
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption, Order
from engine.racing.setup import IllegalDecision
from engine.racing.state import CarState, State
from engine.rules import RuleSet
from engine.tyres import Tyres
from engine.words import gettext_noop as _

REPAIRABLE: tuple[Part, ...] = get_args(Part)[1:]


class StayOption(NamedTuple):
    """Turns a slipstream down."""


class ServiceOption(NamedTuple):
    tyres: Tyres
    # Any repair makes the stop slow.
    repairs: tuple[Part, ...] = ()


Option = GearOption | MoveOption | StayOption | ServiceOption


@dataclass(frozen=True, slots=True)
class Due:
    car: CarState
    kind: Literal["gear", "move", "slipstream", "service"]
    options: Sequence[Option]
    # For a move or a slipstream.
    order: Order | None = None

    def __repr__(self) -> str:
        return f"<Due: {self.car.name}'s {self.kind}, {len(self.options)} options>"


def service_options(car: CarState, rules: RuleSet) -> list[ServiceOption]:
    """P4 and P5."""
    repairs = [
        parts
        for count in range(car.repairs + 1)
        for parts in combinations_with_replacement(REPAIRABLE, count)
        if all(parts.count(p) <= getattr(car.built, p) - getattr(car.points, p) for p in parts)
    ]
    kinds = list(Tyres) if rules.tyre_choice else [car.tyres]
    return [ServiceOption(tyres, parts) for parts in repairs for tyres in kinds]


def objection_to_move(state: State, due: Due, cell: Cell, brakes: int | None) -> IllegalDecision:
    """The likeliest reason that no option ends on this cell."""
    car, order = due.car, due.order
    assert order is not None, "only a move is asked about"
    options = [option for option in due.options if isinstance(option, MoveOption)]
    lengths = _walks(state, car.cell, cell, order.length + order.grip.skid + 1)
    wanted = order.length - (brakes or 0)
    # T3: the cell that a move starts on does not count.
    first = car.cell.ahead or car.cell
    corners = cell.in_corner or cell.section is not first.section
    checks = (
        (brakes and order.qualifying, "Q3", _("a car cannot brake in qualifying.")),
        (
            (brakes or 0) > car.points.brakes,
            "M9",
            _("the car cannot brake enough to end on %(cell)s."),
        ),
        (
            any(o.cell == cell.name for o in options),
            "M9",
            _("that is not what a move to %(cell)s costs."),
        ),
        (state.car_on(cell) not in (None, car), "M1", _("there is a car on %(cell)s.")),
        (
            not cell.on_track and not car.cell.on_track,
            "P3",
            _("the move does not end on %(cell)s."),
        ),
        (not cell.on_track, "P2", _("the car cannot enter the pits as far as %(cell)s.")),
        (
            due.kind == "slipstream" and cell.in_corner and wanted in lengths,
            "L3",
            _("a slipstream that ends on %(cell)s needs a brake point."),
        ),
        (
            not car.has_moved and abs(cell.lane - car.cell.lane) == Lane.R and wanted in lengths,
            "S3",
            _("%(cell)s is too far across for a first move."),
        ),
        (
            wanted in lengths and order.how == "roll" and order.grip.skid and corners,
            "T3",
            _("the car skids past %(cell)s."),
        ),
        (
            wanted in lengths
            and cell.section is not car.cell.section
            and any(o.overshot for o in options),
            "M5",
            _("an overshooting car keeps its lane, so it cannot reach %(cell)s."),
        ),
        (wanted in lengths, "M2", _("it would take a zigzag to end on %(cell)s.")),
        (
            any(length < order.length for length in lengths),
            "M9",
            _("the car cannot brake enough to end on %(cell)s."),
        ),
        (True, "M1", _("no move of this length leads to %(cell)s.")),
    )
    clause, template = next((clause, template) for applies, clause, template in checks if applies)
    return IllegalDecision(clause, template, cell=cell.name)


def _walks(state: State, start: Cell, end: Cell, most: int) -> set[int]:
    """The lengths of the walks between two cells that follow the arrows, and no other rule."""
    taken = {car.cell for car in state.racing} - {start}
    lengths, layer = set(), {start}
    for length in range(most + 1):
        if end in layer:
            lengths.add(length)
        layer = {other for cell in layer for other in cell.links} - taken
    return lengths
