from dataclasses import replace

import pytest

from engine import WEB
from races.web.models import Stage
from tests.engine.racing import SCHOOL_TEXT
from tests.races.web.playing import open_friendly

# Straight to a grid, on a board whose first straight is long enough for a few calm turns.
PLAIN = replace(WEB, laps=1, built_cars=False, weather=False, tyre_choice=False)


def start(club, **options):
    """Pat and Sam, at the first choice of a gear."""
    playing = open_friendly(club, rules=PLAIN, **{"board": SCHOOL_TEXT} | options)
    return playing.until(Stage.RACING, "gear")


@pytest.fixture
def playing(club):
    return start(club)
