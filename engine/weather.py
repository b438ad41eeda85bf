"""W: the weather, and a circuit's table for rolling it."""

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from engine.dice import D20, checked_d20
from engine.words import Refusal
from engine.words import gettext_noop as _

_RANGE = re.compile(r"(sun|changeable|rain)\s*[=:]?\s*(\d{1,2})(?:\s*[-\u2013]\s*(\d{1,2}))?")


class Weather(StrEnum):
    SUN = "sun"
    CHANGEABLE = "changeable"
    RAIN = "rain"

    @property
    def starts_wet(self) -> bool:
        """Whether the track starts wet. W2: changeable weather starts dry."""
        return self is Weather.RAIN


class Track(StrEnum):
    """W2: the states of the weather during a race, in their row."""

    SUN = "sun"
    DRY = "dry"
    WET = "wet"
    RAIN = "rain"

    @classmethod
    def at_start(cls, weather: Weather) -> "Track":
        return cls.DRY if weather is Weather.CHANGEABLE else cls(weather.value)

    @property
    def is_wet(self) -> bool:
        return self in _WET

    @property
    def is_changeable(self) -> bool:
        return self in (Track.DRY, Track.WET)

    def toward(self, rolled: Weather) -> "Track":
        row, step = list(Track), list(Weather).index(rolled) - 1
        return row[row.index(self) + step] if self.is_changeable else self


_WET = (Track.WET, Track.RAIN)


@dataclass(frozen=True, slots=True)
class WeatherTable:
    # One for each face of the d20.
    faces: tuple[Weather, ...]

    def weather(self, roll: int) -> Weather:
        """W1: return the weather for a roll of the d20."""
        return self.faces[checked_d20(roll) - 1]

    def __str__(self) -> str:
        runs = [(weather, list(faces)) for weather, faces in groupby(D20, self.weather)]
        return " ".join(
            f"{weather}={faces[0]}" + (f"-{faces[-1]}" if faces[1:] else "")
            for weather, faces in runs
        )


def read_weather_table(text: str) -> WeatherTable:
    text = text.lower()
    if _RANGE.sub("", text).strip(" ,;"):
        template = _("write the weather table as rain=1-3 changeable=4-8 sun=9-20.")
        raise Refusal("bad_weather_table", template)
    faces: dict[int, Weather] = {}
    for name, first, last in _RANGE.findall(text):
        for face in range(checked_d20(int(first)), checked_d20(int(last or first)) + 1):
            if face in faces:
                template = _("the weather table has a roll of %(roll)s twice.")
                raise Refusal("weather_twice", template, roll=face)
            faces[face] = Weather(name)
    if missing := [face for face in D20 if face not in faces]:
        template = _("the weather table has nothing for a roll of %(roll)s.")
        raise Refusal("weather_missing", template, roll=missing[0])
    return WeatherTable(tuple(faces[face] for face in D20))
