"""Tells when the site was down, so that no player loses time by it.

While a deadline is open, a job writes a heartbeat into its row's `watched_at`.
"""

import datetime as dt
from dataclasses import dataclass

from django.db.models import Q

# The clocks of two machines may differ by this much without either having been set.
_SKEW = dt.timedelta(seconds=2)


@dataclass(frozen=True)
class OutageClock:
    heartbeat: dt.timedelta
    # The longest silence that is not an outage.
    silence: dt.timedelta

    def was_down(self, watched_at: dt.datetime, now: dt.datetime) -> bool:
        """Return whether the heartbeat stopped, or the machine's clock was set back."""
        return not now - self.silence <= watched_at <= now + _SKEW

    def is_up(self, now: dt.datetime, path: str = "") -> Q:
        """Match the rows for which `was_down` is false."""
        return Q(**{f"{path}watched_at__range": (now - self.silence, now + _SKEW)})

    def needs_heartbeat(self, now: dt.datetime) -> Q:
        return Q(watched_at__lte=now - self.heartbeat)


# For windows of hours, and for turns that may be seconds long.
SLOW = OutageClock(heartbeat=dt.timedelta(seconds=15), silence=dt.timedelta(seconds=90))
LIVE = OutageClock(heartbeat=dt.timedelta(seconds=5), silence=dt.timedelta(seconds=15))
# A request may only have found a busy worker, so it takes a longer silence for an outage.
LIVE_IN_A_REQUEST = OutageClock(LIVE.heartbeat, silence=dt.timedelta(minutes=2))
