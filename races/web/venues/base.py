from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from engine.dice import D20
from engine.laps import Conditions, NotedLap, TimedLap
from engine.racing.setup import Setup
from engine.records.fairness import dice_of
from engine.weather import Weather
from qualifying.rules.grid import owing_a_d20
from races.line_up import Crew, weather_table
from races.web.models import Run, Seat, WebRace


class Venue(ABC):
    """A race's source of drivers and grid, used under the league's lock. A `Refusal` halts it."""

    def __init__(self, web: WebRace) -> None:
        self.web = web

    @abstractmethod
    def catch_up(self) -> list[Seat]:
        """Bring the seats and their places up to date, and return those that take part."""

    @abstractmethod
    def check(self) -> None:
        """Refuse if there is no longer a race to run."""

    def is_ready(self) -> bool:
        """Return whether the race may start by itself, once the cars are built."""
        return True

    @abstractmethod
    def open_qualifying(self) -> None: ...

    @abstractmethod
    def to_run(self) -> list[Seat]:
        """Return the seats that are still to run a lap, in running order."""

    @abstractmethod
    def track(self) -> tuple[Conditions, list[str]]:
        """Return what the next lap meets: the conditions, and the cells of debris."""

    @abstractmethod
    def enter_lap(self, run: Run, lap: NotedLap) -> None: ...

    @abstractmethod
    def close_qualifying(self) -> None:
        """Form the grid, and find the weather for the race."""

    def is_reopened(self) -> bool:
        """Return whether the grid has been taken back since it was formed."""
        return False

    @abstractmethod
    def start(self) -> tuple[Setup, list[Crew], list[Seat]]:
        """Start the race, and return its setup, crews and seats, all in grid order."""

    def roll_weather(self, session: str) -> tuple[Weather, int | None]:
        """W1: roll a session's weather, and return it with its d20. With no table it is sun."""
        if not (self.web.rule_set.weather and (table := weather_table(self.web.race))):
            return Weather.SUN, None
        roll = dice_of(self.web.seed, stream := f"weather:{session}").roll(D20)
        self.web.draws[stream] = [roll]
        return table.weather(roll), roll

    def roll_for_grid(self, so_far: Mapping[Seat, Sequence[int]]) -> dict[Seat, list[int]]:
        """Roll a d20 for each car that has none, and more to break ties, from its own stream."""
        streams = {f"grid:{seat.label}": seat for seat in so_far}
        rolls = {stream: list(so_far[seat]) for stream, seat in streams.items()}
        while owing := owing_a_d20(list(rolls), rolls):
            for stream in owing:
                dice, drawn = dice_of(self.web.seed, stream), self.web.draws.setdefault(stream, [])
                dice.rolled = len(drawn)
                drawn.append(dice.roll(D20))
                rolls[stream].append(drawn[-1])
        return {seat: rolls[stream] for stream, seat in streams.items()}


def note_line(seat: Seat, place: int, lap: TimedLap | None) -> None:
    seat.place = place
    seat.total, seat.time = (lap.total, lap.time) if lap else (None, None)
    seat.failure = (lap and lap.failure) or ""
