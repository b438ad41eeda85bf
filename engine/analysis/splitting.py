"""Goes through a race or a qualifying lap, and keeps each driver's account."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from engine.analysis.account import Account
from engine.analysis.choices import Choice, choices
from engine.analysis.shapes import Split
from engine.analysis.worth import Worth
from engine.dice import ScriptedDice
from engine.laps import Conditions
from engine.racing import events as e
from engine.racing.gears import GearOption
from engine.racing.qualifying import QualifyingLap
from engine.racing.race import Race
from engine.racing.setup import Setup
from engine.racing.state import State, Status, after


def split_race(setup: Setup, events: Sequence[e.Event]) -> list[Split]:
    """Return each car's split in grid order, for events that keep to the rules."""
    return split(Race.of(setup, _dice(events)), events)


def split_lap(setup: Setup, events: Sequence[e.Event], debris: Iterable[str] = ()) -> Split:
    lap = QualifyingLap(
        setup.board,
        setup.entrants[0],
        dice=_dice(events),
        rules=setup.rules,
        conditions=Conditions(wet=setup.weather.starts_wet),
        debris=debris,
    )
    return split(lap, events)[0]


def split(race: Race, events: Sequence[e.Event]) -> list[Split]:
    """Return each car's split. `race` is unplayed, and has the dice that gave these events."""
    books, made = _Books(race), choices(race, events)
    for index, event in enumerate(events):
        books.enter(event, made.get(index))
    return [account.split() for account in books.accounts]


def _dice(events: Sequence[e.Event]) -> ScriptedDice:
    return ScriptedDice(event.roll for event in events if isinstance(event, e.Rolled))


class _Books:
    def __init__(self, race: Race) -> None:
        self.setup, self.state = race.setup, race.first_state()
        self.qualifying = isinstance(race, QualifyingLap)
        self.accounts = [Account(car.number, self._alone(car.number)) for car in self.state.cars]
        # What each face is worth, of the gear die that is about to be rolled.
        self.by_face: dict[int, float] = {}

    def enter(self, event: e.Event, choice: Choice | None) -> None:
        before, self.state = self.state, after(self.state, event, self.setup.board)
        if not isinstance(event, e.CarEvent):
            return
        account = self.accounts[event.car]
        match event:
            case e.TurnBegan():
                account.spend(1)
            case e.Shifted():
                worth = self._worth(before, event.car)
                option = choice.chosen if choice else GearOption(1)
                assert isinstance(option, GearOption)
                account.shift(worth, option, choice)
                self.by_face = {roll: each.turns for roll, each in worth.outcomes(option).items()}
            case e.Rolled(purpose="gear"):
                account.book("dice", self.by_face[event.roll])
            case e.Rolled(purpose="start"):
                account.roll(self._worth(before, event.car).start(), event.roll)
            case e.Rolled(purpose="pit"):
                account.roll(self._worth(before, event.car).release(), event.roll)
            case e.Finished() if not before.is_won:
                for car in self.state.racing:
                    full, short = (self._worth(s, car.number).ahead for s in (before, self.state))
                    self.accounts[car.number].shorten(full.now() - short.now())
            case _ if choice:
                account.decide(self._worth(before, event.car), choice)

    def _alone(self, number: int) -> float:
        """Return what the car can expect at the start, with the track to itself."""
        cars = tuple(
            car if car.number == number else car._replace(status=Status.RETIRED)
            for car in self.state.cars
        )
        worth = self._worth(self.state._replace(cars=cars), number)
        if self.qualifying or worth.car.gear:
            return worth.ahead.now()
        return 1 + fmean(worth.start().values())

    def _worth(self, state: State, number: int) -> Worth:
        return Worth(self.setup, state, number, qualifying=self.qualifying)
