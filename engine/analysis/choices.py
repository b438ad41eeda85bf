"""Plays a race again, to find what each driver could have done."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.bots.driving import BOTS
from engine.racing import events as e
from engine.racing.decisions import Due, Option, ServiceOption, StayOption
from engine.racing.gears import GearOption
from engine.racing.moves import MoveOption
from engine.racing.race import Race


class Choice(NamedTuple):
    due: Due
    chosen: Option
    # What `ace` would have done about the other cars and the debris. None on an empty track.
    careful: Option | None


def choices(race: Race, events: Sequence[e.Event]) -> dict[int, Choice]:
    """Return each decision by its event's index. `race` is unplayed, with the same dice."""
    found = {}
    while (index := len(race.events)) < len(events):
        event, due = events[index], race.due
        if isinstance(event, e.Disqualified):
            race.disqualify(event.car)
            continue
        assert due is not None, "the events go on after the race"
        is_empty = len(race.state.racing) == 1 and not race.state.debris
        chosen = next(option for option in due.options if _gives(option, event))
        found[index] = Choice(due, chosen, None if is_empty else BOTS["ace"].decide(race))
        race.play(chosen)
    return found


def _gives(option: Option, event: e.Event) -> bool:
    match option, event:
        case GearOption(gear=gear), e.Shifted(gear=taken):
            return gear == taken
        case MoveOption() as move, e.Moved() as moved:
            made = moved.to, moved.brakes, moved.overshot
            return (move.cell, move.brakes, move.overshot) == made
        case ServiceOption() as service, e.Serviced() as serviced:
            return (service.tyres, service.repairs) == (serviced.tyres, serviced.repairs)
    return isinstance(option, StayOption) and isinstance(event, e.Stayed)
