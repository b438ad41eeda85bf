import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection

from clubsite.ui.caching import get_or_compute


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


def test_of_eight_threads_that_miss_at_once_one_makes_the_value(monkeypatch):
    all_have_missed, made = threading.Barrier(8, timeout=10), []

    def look_together(key):
        kept = cache.get(key)
        all_have_missed.wait()
        return kept

    def make():
        made.append("table")
        # Long enough for the others to start making it too, if they could.
        time.sleep(0.05)
        return "table"

    crowded = SimpleNamespace(get=look_together, get_or_set=cache.get_or_set)
    monkeypatch.setattr("clubsite.ui.caching.cache", crowded)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _n: get_or_compute("key", make), range(8))) == ["table"] * 8
    assert made == ["table"]


def test_making_one_value_may_need_any_number_of_others():
    def depth(n):
        return get_or_compute(f"level-{n}", lambda: depth(n - 1) + 1) if n else 0

    assert depth(50) == 50


def test_a_value_that_could_not_be_made_is_tried_again():
    with pytest.raises(ZeroDivisionError):
        get_or_compute("key", lambda: 1 / 0)
    assert get_or_compute("key", lambda: "table") == "table"


def test_a_kept_connection_that_has_died_costs_a_stranger_no_error(client, live_club):
    live_club.publish(1, "Ana Bo")
    for address in (live_club.page, f"{live_club.api}standings/"):
        before = client.get(address).text
        connection.connection.close()
        reply = client.get(address)
        assert (reply.status_code, reply.text) == (200, before)
