"""D1 to D4, at the end of a turn. E4: a step's rolls are all made before anyone leaves."""

from collections.abc import Iterable
from typing import Literal

from engine.laps import Conditions, engine_figure
from engine.racing import events as e
from engine.racing.referee import Referee
from engine.racing.setup import Setup
from engine.racing.state import State
from engine.rules import Damage

_Check = Literal["debris", "collision", "engine"]
_PARTS: dict[_Check, e.Part] = {"debris": "handling", "collision": "body", "engine": "engine"}


def damage_in(setup: Setup, state: State) -> Damage:
    """Return the figures that hold in a race now, given its weather and temperature."""
    rules, wet = setup.rules, state.track.is_wet
    damage = rules.damage(wet=wet)
    if not rules.temperature_in_race:
        return damage
    return damage._replace(engine=engine_figure(Conditions(wet, setup.temperature), rules))


def cross_debris(referee: Referee, mover: int, cells: int) -> None:
    """D1: roll a d20 for each cell of debris."""
    _check(referee, "debris", [mover] * cells, damage_in(referee.setup, referee.state).debris)


def collide(referee: Referee, mover: int) -> None:
    """D2: roll twice for each neighbour, once for that car and once for the mover."""
    state = referee.state
    cell = state.cars[mover].cell
    near = (cell.ahead, *cell.beside)
    taken = {car.cell: car.number for car in state.cars if car.cell in near and car.is_racing}
    if taken:
        rollers = [car for place in near if place in taken for car in (taken[place], mover)]
        _check(referee, "collision", rollers, damage_in(referee.setup, state).collision)


def strain_engines(referee: Referee, mover: int) -> None:
    """D3: roll for the mover's engine, and for each other car on the track in 5th or 6th."""
    state = referee.state
    others = (c for c in state.racing if c.number != mover and c.cell.on_track and c.gear >= 5)
    rollers = [mover] * state.cars[mover].is_racing + [car.number for car in others]
    _check(referee, "engine", rollers, damage_in(referee.setup, state).engine)


def watch_the_sky(referee: Referee, mover: int) -> None:
    """D4 and W2: roll for the weather, if it is changeable."""
    track, table = referee.state.track, referee.setup.board.weather
    if track.is_changeable and table:
        now = track.toward(table.weather(referee.roll(mover, "weather")))
        if now is not track:
            referee.note(e.WeatherChanged(now.value))


def _check(referee: Referee, check: _Check, rollers: Iterable[int], figure: int) -> None:
    hit = [car for car in rollers if referee.roll(car, check) <= figure]
    for car in hit:
        referee.take(car, _PARTS[check], 1, check)
    if hit:
        referee.retire_the_broken(check)
