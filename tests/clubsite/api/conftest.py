import pytest

from league.services import leagues
from tests.clubsite.api.script import Script, furnish


@pytest.fixture
def script(client, club):
    """A script with a token that may write to the club's league."""
    leagues.update_league(league=club.league, connects=True, actor=club.actor)
    return Script(client, club)


@pytest.fixture
def ids(script, club):
    return furnish(club)
