"""What is costly to make, kept in each process for as long as its league is unchanged."""

import threading
from collections.abc import Callable
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import get_language

from clubsite.ui.static_copy import is_static_copy
from league.models import Season
from league.queries.standings import standings
from league.snapshots.shapes import Snapshot

T = TypeVar("T")

# A lock to each key, since making one thing may need another. It goes with its last user.
_making: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_finding_lock = threading.Lock()


def get_or_compute(key: str, make: Callable[[], T]) -> T:
    """After a change, one thread makes the value while the others that want it wait."""
    if (kept := cache.get(key)) is None:
        with _finding_lock:
            lock = _making.setdefault(key, threading.Lock())
        with lock:
            kept = cache.get_or_set(key, make)
    return cast(T, kept)


def cached(season: Season, name: str, make: Callable[[], T]) -> T:
    """Something made from a season's standings."""
    edition = (settings.RELEASE, get_language(), is_static_copy())
    parts = (*edition, season.league.stamp, season.public_id, name)
    return get_or_compute(":".join(map(str, parts)), make)


def shown_standings(season: Season, after: int | None) -> Snapshot:
    """Shared by the page and the API, since until its job has run each would work them out."""
    if after is not None:
        return standings(season, after=after)
    return cached(season, "standings", lambda: standings(season))
