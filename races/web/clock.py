"""A turn's clock, which stands still in the quiet hours. Plain Python."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

# The share of a turn that has gone when its reminder is sent.
REMINDER = 0.75
_NO_TIME = dt.timedelta()


@dataclass(frozen=True, slots=True)
class Clock:
    """Quiet hours are by the wall, so a night on which the clocks change is longer or shorter."""

    zone: dt.tzinfo
    quiet_from: dt.time | None = None
    quiet_until: dt.time | None = None

    def after(self, start: dt.datetime, running: dt.timedelta = _NO_TIME) -> dt.datetime:
        """When it will have run that long. With no time, when it is next running."""
        for begins, ends in self._quiet_spells(start):
            if start < begins and start + running <= begins:
                break
            running -= max(begins - start, _NO_TIME)
            start = ends
        return start + running

    def between(self, start: dt.datetime, end: dt.datetime) -> dt.timedelta:
        """How long it runs from one moment to another."""
        running = max(end - start, _NO_TIME)
        for begins, ends in self._quiet_spells(start):
            if begins >= end or not running:
                break
            running -= min(ends, end) - max(begins, start)
        return running

    def last_stretch(self, end: dt.datetime, longest: dt.timedelta) -> dt.datetime:
        """Give the moment from which it runs up to `end` with no stop, for at most that long."""
        start = end - longest
        for begins, ends in self._quiet_spells(start):
            if begins >= end:
                break
            start = min(ends, end)
        return start

    def _quiet_spells(self, start: dt.datetime) -> Iterator[tuple[dt.datetime, dt.datetime]]:
        """In UTC, from the first that is not over at `start`."""
        if self.quiet_from is None or self.quiet_until in (None, self.quiet_from):
            return
        assert self.quiet_until is not None
        overnight = dt.timedelta(days=self.quiet_until < self.quiet_from)
        today = start.astimezone(self.zone).date()
        for day in (today + dt.timedelta(days=days) for days in count(-1)):
            begins = dt.datetime.combine(day, self.quiet_from, self.zone).astimezone(dt.UTC)
            ends = dt.datetime.combine(day + overnight, self.quiet_until, self.zone)
            if ends > max(start, begins):
                yield begins, ends.astimezone(dt.UTC)
