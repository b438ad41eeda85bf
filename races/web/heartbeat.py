"""Lets the jobs know that the web process is up, where the two are apart."""

import threading
import time

from django.conf import settings
from django.db import close_old_connections

from league.jobs.failures import log_and_continue
from league.jobs.outages import LIVE
from races.web.services.timekeeping import note_serving


def start_heartbeat() -> None:
    """Start a web process's heartbeat, once. Without Redis the jobs run there, and need none."""
    if settings.REDIS_URL:
        threading.Thread(target=_beat, name="heartbeat", daemon=True).start()


def _beat() -> None:
    while True:
        with log_and_continue("heartbeat"):
            close_old_connections()
            note_serving()
        time.sleep(LIVE.heartbeat.total_seconds())
