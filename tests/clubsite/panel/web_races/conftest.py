import pytest

from league.models import Circuit
from league.services import people, rounds
from tests.races.bots import SMALL
from tests.races.web.playing import switch_on


@pytest.fixture
def docks(club):
    """The league races on the web, and its first round is one lap of the small board."""
    switch_on(club)
    circuit = people.add(
        model=Circuit, league=club.league, name="Docks", board=SMALL, actor=club.actor
    )
    rounds.update_round(round_=club.round(1), circuit=circuit, laps=1, actor=club.actor)
    return circuit
