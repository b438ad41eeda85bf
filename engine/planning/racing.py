"""A race's tables: the turns to the flag by laps, place, gear, tyres, brakes and gearbox."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.boards.board import Board, Cell, Lane
from engine.cars import STANDARD, Car
from engine.planning.disk_cache import cached
from engine.planning.pits import into_pits, value_the_way_out
from engine.planning.places import places_of
from engine.planning.rows import GEARS
from engine.planning.sweep import Sweep
from engine.planning.wear_budget import BRAKES, GEARBOX, TYRES, Wearing
from engine.tyres import Grip

# Further from the flag than this, each lap is taken to be like the last of these.
LAPS = 3
# After the turns for a car that is in gear 0 to 6 come those for one about to roll in 1st to 6th.
ROLLING = GEARS
# The four ways in which a car can move, as its skid and whether it may go one cell more.
WAYS = ((0, False), (0, True), (1, False), (3, False))
# Turns are kept in hundredths, as 16-bit numbers.
HUNDREDTHS = 100
# How far apart two neighbours on each axis lie.
_PER_BRAKE = GEARBOX + 1
_PER_TYRE = _PER_BRAKE * (BRAKES + 1)
PER_GEAR = _PER_TYRE * (TYRES + 1)
_PER_PLACE = PER_GEAR * (2 * GEARS + 1)
# For a point that the table has no room for: enough to keep it, all else being equal.
_SPARE_POINT = 0.02


class _ByStops(dict[int, int]):
    """How far into a page a cell's places lie. Stops beyond those owed make no difference."""

    def __init__(self, first: int, owed: int) -> None:
        self.update({stops: _PER_PLACE * (first + min(stops, owed)) for stops in range(owed + 2)})

    def __missing__(self, stops: int) -> int:
        return max(self.values())


class RacePlan:
    """A race's table for one set of tyres. Those that pay double count half their points."""

    def __init__(self, board: Board, grip: Grip) -> None:
        table = race_table(board, grip.skid, grip.may_move_one_more)
        # A memoryview gives one number several times quicker than an array does.
        self.values, self._per_lap = table.reshape(-1).data, table[0].size
        first = places_of(board).first
        self.places = {cell: _ByStops(first[cell], cell.section.stops) for cell in first}
        self._factor = grip.factor
        self.page = cache(self._page)
        fewer, more = (self.from_the_line(board, laps, STANDARD) for laps in (LAPS - 1, LAPS))
        self.lap: float = more - fewer

    def from_the_line(self, board: Board, laps: int, car: Car) -> float:
        return self.turns(board.finish[Lane.M], 0, laps, 3, car.tyres, car.brakes, car.gearbox)

    def turns(
        self, cell: Cell, stops: int, laps: int, gear: int, tyres: int, brakes: int, gearbox: int
    ) -> float:
        """Return the expected turns to the flag. `laps` counts the crossings that are left."""
        if not (cell.on_track or cell.past_line):
            # The pit lane belongs to the lap that it leads out to.
            laps -= 1
        if laps < 1:
            return 1
        start, more = self.page(laps, gear, tyres, brakes, gearbox)
        return float(self.values[start + self.places[cell][stops]] / HUNDREDTHS + more)

    def _page(
        self, laps: int, gear: int, tyres: int, brakes: int, gearbox: int
    ) -> tuple[int, float]:
        """Return where `values` starts for such a car, and the turns to add to each."""
        cells, more = tyres // self._factor, 0.0
        if cells > TYRES:
            more, cells = -_SPARE_POINT * (cells - TYRES), TYRES
        if brakes > BRAKES:
            more, brakes = more - _SPARE_POINT * (brakes - BRAKES), BRAKES
        if gearbox > GEARBOX:
            more, gearbox = more - _SPARE_POINT * (gearbox - GEARBOX), GEARBOX
        if laps > LAPS:
            more, laps = more + self.lap * (laps - LAPS), LAPS
        start = self._per_lap * (laps - 1) + PER_GEAR * gear
        return start + _PER_TYRE * cells + _PER_BRAKE * brakes + gearbox, more


plan_for = lru_cache(maxsize=16)(RacePlan)


@lru_cache(maxsize=2 * len(WAYS))
def race_table(board: Board, skid: int, one_more: bool) -> NDArray[np.uint16]:
    shape = (LAPS, places_of(board).count, 2 * GEARS + 1, *Wearing.shape)
    name = f"{skid} {one_more}\n{board.text}"
    return cached(name, shape, lambda: _compute_table(board, skid, one_more))


def _compute_table(board: Board, skid: int, one_more: bool) -> NDArray[np.uint16]:
    sweep = Sweep(board, Wearing(), skid=skid, one_more=one_more)
    # T2: soft tyres only give their extra cell for one lap. After it they move like hard ones.
    aged = Sweep(board, Wearing()) if one_more else None
    laps = []
    for lap in range(1, LAPS + 1):
        _next_lap(sweep, aged)
        both = np.concatenate([sweep.turns[:-1], sweep.by_gear], axis=1)
        laps.append(np.minimum(HUNDREDTHS * both + 0.5, np.iinfo(np.uint16).max).astype(np.uint16))
        if aged and lap < LAPS:
            _next_lap(aged, None)
    return np.stack(laps)


def _next_lap(sweep: Sweep, without_a_stop: Sweep | None) -> None:
    """Sweep one more lap. A stop fits the standard car's tyres, of the same kind."""
    pit, stop = sweep.board.pit, None
    if pit and sweep.laps:
        stop = into_pits(sweep, pit, STANDARD.tyres // (2 if sweep.one_more else 1))
    if without_a_stop:
        sweep.turns[:], sweep.onward = without_a_stop.turns, dict(without_a_stop.onward)
    sweep.lap(stop)
    if pit:
        value_the_way_out(sweep, pit)
