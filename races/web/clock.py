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
    """A clock that stops in the quiet hours, whose length changes on a daylight-saving night."""

    zone: dt.tzinfo
    quiet_from: dt.time | None = None
    quiet_until: dt.time | None = None

    def after(self, start: dt.datetime, running: dt.timedelta = _NO_TIME) -> dt.datetime:
        """Return when it will have run that long, or with no time given, when it next runs."""
        for begins, ends in self._quiet_spells(start):
            if start < begins and start + running <= begins:
                break
            running -= max(begins - start, _NO_TIME)
            start = ends
        return start + running

    def between(self, start: dt.datetime, end: dt.datetime) -> dt.timedelta:
        """Return how long it runs from one moment to another."""
        running = max(end - start, _NO_TIME)
        for begins, ends in self._quiet_spells(start):
            if begins >= end or not running:
                break
            running -= min(ends, end) - max(begins, start)
        return running

    def last_stretch(self, end: dt.datetime, longest: dt.timedelta) -> dt.datetime:
        """Return the moment from which it runs up to `end` with no stop, for at most that long."""
        start = end - longest
        for begins, ends in self._quiet_spells(start):
            if begins >= end:
                break
            start = min(ends, end)
        return start

    def _quiet_spells(self, start: dt.datetime) -> Iterator[tuple[dt.datetime, dt.datetime]]:
        """Yield the quiet spells in UTC, from the first that is not over at `start`."""
        if not (self.quiet_from and self.quiet_until) or self.quiet_from == self.quiet_until:
            return
        overnight = dt.timedelta(days=self.quiet_until < self.quiet_from)
        today = start.astimezone(self.zone).date()
        for day in (today + dt.timedelta(days=days) for days in count(-1)):
            begins = dt.datetime.combine(day, self.quiet_from, self.zone).astimezone(dt.UTC)
            ends = dt.datetime.combine(day + overnight, self.quiet_until, self.zone)
            if ends > max(start, begins):
                yield begins, ends.astimezone(dt.UTC)
