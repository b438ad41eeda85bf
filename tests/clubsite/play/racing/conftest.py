import pytest

from tests.races.web.conftest import start


@pytest.fixture
def playing(club):
    """Pat and Sam in a friendly, with a gear to choose."""
    return start(club)
