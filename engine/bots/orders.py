"""Standing orders: what a player who is away has said to do with their next turns."""

from enum import StrEnum

from engine.bots.club import BOT
from engine.racing.decisions import Option, StayOption
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption
from engine.racing.race import Race


class Aim(StrEnum):
    # The least that can be lost: no spin, the fewest points, then no debris and no neighbours.
    SAFEST = "safest"
    # The furthest cell that costs no more points than it has to.
    FURTHEST = "furthest"


def ordered(race: Race, gear: int | None, aim: Aim | None) -> Option | None:
    """None if the orders do not fit, and the player must be asked. They never put a car out.

    `gear` is given for a turn's first decision, which is a move if the car had to take 1st.
    """
    due = race.due
    assert due is not None, "the race is over"
    if due.kind == "gear":
        return next((o for o in due.options if isinstance(o, GearOption) and o.gear == gear), None)
    if aim is None or due.kind == "service" or gear not in (None, 1):
        return None
    moves = [o for o in due.options if isinstance(o, MoveOption) and not o.out]
    # A pit stop is the player's own decision.
    moves = [move for move in moves if move.route.cell.on_track or not due.car.cell.on_track]
    if due.kind == "slipstream":
        moves = [move for move in moves if aim is Aim.FURTHEST and not any(_cost(move))]
        return max(moves, key=_distance) if moves else StayOption()
    if not moves:
        return None
    if aim is Aim.FURTHEST:
        return min(moves, key=lambda move: (_cost(move)[:2], [-n for n in _distance(move)]))
    least = min((_cost(move), _neighbours(race, move)) for move in moves)
    return BOT.best_of(race, [m for m in moves if (_cost(m), _neighbours(race, m)) == least])


def _cost(move: MoveOption) -> tuple[bool, int, int]:
    return move.spins, move.brakes + move.tyres, move.debris


def _distance(move: MoveOption) -> tuple[int, int]:
    cell = move.route.cell
    return move.route.crossings - cell.past_line, cell.rank


def _neighbours(race: Race, move: MoveOption) -> int:
    """D2."""
    cell, own = move.route.cell, race.due and race.due.car
    return sum(race.state.car_on(each) not in (None, own) for each in (cell.ahead, *cell.beside))
