"""What is costly to make, cached in each process for as long as its league is unchanged."""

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
_key_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_key_locks_lock = threading.Lock()


def get_or_compute(key: str, make: Callable[[], T]) -> T:
    """Return the cached value. On a miss one thread computes it, while the others wait."""
    if (value := cache.get(key)) is None:
        with _key_locks_lock:
            lock = _key_locks.setdefault(key, threading.Lock())
        with lock:
            value = cache.get_or_set(key, make)
    return cast(T, value)


def cached(season: Season, name: str, make: Callable[[], T]) -> T:
    """Return something made from a season's standings, cached until its league changes."""
    edition = (settings.RELEASE, get_language(), is_static_copy())
    parts = (*edition, season.league.stamp, season.public_id, name)
    return get_or_compute(":".join(map(str, parts)), make)


def shown_standings(season: Season, after: int | None) -> Snapshot:
    """Return the standings, cached for the page and the API until their job has stored them."""
    if after is not None:
        return standings(season, after=after)
    return cached(season, "standings", lambda: standings(season))
