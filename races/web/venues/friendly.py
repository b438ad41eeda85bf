"""A friendly, or practice. It keeps everything to itself, and gives no result."""

from dataclasses import replace

from django.db.models import QuerySet

from engine import Car, Entrant
from engine.laps import Conditions, Failure, NotedLap, TimedLap, judge_laps
from engine.racing.setup import Setup
from engine.rules import GridMethod
from engine.tyres import Tyres
from engine.weather import Weather
from qualifying.rules import grid
from races.line_up import Crew, spare_colour
from races.web.models import Run, Seat
from races.web.venues.base import Venue, note_line


class Friendly(Venue):
    def catch_up(self) -> list[Seat]:
        seats = {seat.public_id: seat for seat in self._seats()}
        laps = self._laps()
        rolls = {key: self.web.draws.get(f"grid:{seat.label}", []) for key, seat in seats.items()}
        places = grid.by_laps(list(seats), laps) if laps else grid.by_d20(list(seats), rolls)
        for position, place in enumerate(places, start=1):
            note_line(seats[place.id], position, laps.get(place.id))
        Seat.objects.bulk_update(seats.values(), ("place", "total", "time", "failure"))
        return list(seats.values())

    def check(self) -> None:
        """Refuse nothing, since nothing else in the league bears on a friendly."""

    def open_qualifying(self) -> None:
        if self._is_timed:
            self.web.qualifying_weather = self.roll_weather("qualifying")[0]

    def to_run(self) -> list[Seat]:
        return list(self._seats().exclude(runs__is_over=True)) if self._is_timed else []

    def track(self) -> tuple[Conditions, list[str]]:
        left = self.web.runs.exclude(leaves_debris="").values_list("leaves_debris", flat=True)
        return self._conditions, list(left)

    def enter_lap(self, run: Run, lap: NotedLap) -> None:
        """Do nothing, since the run holds the only copy of its lap."""

    def close_qualifying(self) -> None:
        if not self._is_timed:
            self.roll_for_grid(dict.fromkeys(self._seats(), ()))
        self.web.race_weather = self.roll_weather("race")[0]

    def start(self) -> tuple[Setup, list[Crew], list[Seat]]:
        web, seats = self.web, sorted(self.catch_up(), key=lambda seat: seat.place)
        cars = [Entrant(str(seat), Car(**seat.points), Tyres(seat.tyres)) for seat in seats]
        crews = [{"driver": "", "team": "", "colour": spare_colour(s.label - 1)} for s in seats]
        setup = Setup(web.board, cars, web.rule_set, web.laps, Weather(web.race_weather), None)
        return setup, crews, seats

    @property
    def _is_timed(self) -> bool:
        return self.web.rule_set.grid is GridMethod.TIMED_LAP

    @property
    def _conditions(self) -> Conditions:
        return Conditions(wet=Weather(self.web.qualifying_weather or Weather.SUN).starts_wet)

    def _seats(self) -> QuerySet[Seat]:
        return self.web.seats.select_related("player")

    def _laps(self) -> dict[str, TimedLap]:
        rows = list(self.web.runs.exclude(noted={}).values_list("seat__public_id", "noted"))
        noted = (
            replace(lap, tyres=Tyres(lap.tyres), failure=lap.failure and Failure(lap.failure))
            for lap in (NotedLap(**facts) for _seat, facts in rows)
        )
        judged = judge_laps(noted, self._conditions, self.web.rule_set)
        return {seat: lap for (seat, _facts), lap in zip(rows, judged, strict=True)}
