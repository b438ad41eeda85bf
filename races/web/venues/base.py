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
    """Used under the league's lock. A `Refusal` means that the race cannot go on as things are."""

    def __init__(self, web: WebRace) -> None:
        self.web = web

    @abstractmethod
    def catch_up(self) -> list[Seat]:
        """Bring the seats and their places up to date. Gives those who take part."""

    @abstractmethod
    def check(self) -> None:
        """Refuse if there is no longer a race to run."""

    @abstractmethod
    def is_ready(self) -> bool:
        """Whether it may start unbidden, once the cars are built."""

    @abstractmethod
    def open_qualifying(self) -> None: ...

    @abstractmethod
    def to_run(self) -> list[Seat]:
        """In running order."""

    @abstractmethod
    def track(self) -> tuple[Conditions, list[str]]:
        """What the next lap meets: the conditions, and the cells of debris."""

    @abstractmethod
    def enter_lap(self, run: Run, lap: NotedLap) -> None: ...

    @abstractmethod
    def close_qualifying(self) -> None:
        """Form the grid, and find the weather for the race."""

    @abstractmethod
    def is_reopened(self) -> bool:
        """Whether the grid has been taken back since."""

    @abstractmethod
    def start(self) -> tuple[Setup, list[Crew], list[Seat]]:
        """All three in grid order."""

    @abstractmethod
    def draft_result(self) -> None:
        """Leave the classification where a commissioner can mend it."""

    @abstractmethod
    def publish(self) -> None:
        """Publish that draft."""

    def roll_weather(self, session: str) -> tuple[Weather, int | None]:
        """W1. A circuit with no table has sun."""
        if not (self.web.rule_set.weather and (table := weather_table(self.web.race))):
            return Weather.SUN, None
        roll = dice_of(self.web.seed, stream := f"weather:{session}").roll(D20)
        self.web.draws[stream] = [roll]
        return table.weather(roll), roll

    def roll_for_grid(self, so_far: Mapping[Seat, Sequence[int]]) -> dict[Seat, list[int]]:
        """A d20 for each car that has none, and more to break ties, from a stream of its own."""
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
