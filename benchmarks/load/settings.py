"""Pitboard as it is, with one more route to compare it with."""

from pitboard.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.urls"
