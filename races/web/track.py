"""What is on the track, a qualifying lap or the race, as the engine has it and as it is stored.

Seeded dice roll the same again, so each is taken up by making its stored decisions once more.
"""

from typing import Any

from django.conf import settings

import engine
from engine.laps import Conditions
from engine.racing.decisions import Option
from engine.racing.state import State
from engine.records.bookmarks import Bookmark, bookmark_of, catch_up, resume, state_at
from engine.records.fairness import dice_of
from engine.records.record import write_event
from races.models import RaceEvent
from races.web.documents import read_events, read_stored_setup
from races.web.models import Run, Stage, WebRace

Document = dict[str, Any]


class Track:
    """A lap or a race in play, and its stored events. `game` is the engine's side of it."""

    game: engine.Race

    @property
    def spell(self) -> str:
        """The name of the turn, or the lap, that is being played."""
        raise NotImplementedError

    def lately(self) -> tuple[State, list[Document]]:
        """Return a recent state and the events since, which cover everyone's last turn."""
        raise NotImplementedError

    def play(self, option: Option, by: str | None) -> None:
        """Play an option and store its events, but not the race's row. `by` names a stand-in."""
        known = len(self.game.events)
        self.game.play(option)
        self.store(known, by)

    def store(self, known: int, by: str | None = None) -> None:
        raise NotImplementedError

    def _written(self, known: int, by: str | None) -> list[Document]:
        new = self.game.events[known:]
        return [write_event(event, None if n else by) for n, event in enumerate(new)]


class LapTrack(Track):
    game: engine.QualifyingLap

    def __init__(self, web: WebRace, run: Run) -> None:
        self.run, setup = run, read_stored_setup(run.setup, web.race.board)
        lap = engine.QualifyingLap(
            setup.board,
            setup.entrants[0],
            dice=dice_of(web.seed, run.stream),
            rules=setup.rules,
            conditions=Conditions(**run.conditions),
            debris=run.debris,
        )
        self.game = catch_up(lap, read_events(run.events))

    @property
    def spell(self) -> str:
        return self.run.stream

    def lately(self) -> tuple[State, list[Document]]:
        return self.game.first_state(), self.run.events

    def store(self, known: int, by: str | None = None) -> None:
        self.run.events += self._written(known, by)
        self.run.by_bot |= by is not None
        self.run.save()


class RaceTrack(Track):
    """The race, with bookmarks at this turn, at this round of turns, and at the round before."""

    def __init__(self, web: WebRace) -> None:
        self.web = web
        # Another release may have had another shape, and the events alone are enough.
        if web.bookmarks.get("release") != settings.RELEASE:
            web.bookmarks = {"release": settings.RELEASE}
        turn = web.bookmarks.get("turn")
        self.game = resume(web.setup, web.seed, turn, read_events(self._since(turn)))

    @property
    def spell(self) -> str:
        return f"turn:{self.game.turn_began_at[0].events}"

    def lately(self) -> tuple[State, list[Document]]:
        earlier = self.web.bookmarks.get("earlier")
        return state_at(self.web.setup, earlier), self._since(earlier)

    def disqualify(self, car: int) -> None:
        known = len(self.game.events)
        self.game.disqualify(car)
        self.store(known)

    def store(self, known: int, by: str | None = None) -> None:
        new, marks, turn = self._written(known, by), self.web.bookmarks, bookmark_of(self.game)
        RaceEvent.objects.bulk_create(
            RaceEvent(race=self.web.race, number=number, event=event)
            for number, event in enumerate(new, start=self.game.state.events - len(new) + 1)
        )
        if marks.get("round", {}).get("round") != turn["round"]:
            marks["earlier"], marks["round"] = marks.get("round"), turn
        marks["turn"] = turn

    def _since(self, bookmark: Bookmark | None) -> list[Document]:
        rows = self.web.race.events.filter(number__gt=bookmark["events"] if bookmark else 0)
        return list(rows.values_list("event", flat=True))


def current_run(web: WebRace) -> Run | None:
    return web.runs.filter(is_over=False).first() if web.race.stage == Stage.QUALIFYING else None


def track_of(web: WebRace) -> Track | None:
    """Return the lap or the race that is on, or None when no car is out."""
    if web.race.stage == Stage.RACING:
        return RaceTrack(web)
    run = current_run(web)
    return LapTrack(web, run) if run and run.setup else None
