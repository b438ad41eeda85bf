"""Pitboard as it is, with one more route to compare it with, and a way round its cache."""

from pitboard.settings import *  # noqa: F403
from pitboard.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.load.urls"
MIDDLEWARE = ["benchmarks.load.middleware.forget_on_request", *MIDDLEWARE]
