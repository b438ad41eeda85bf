import pytest
from django.db import transaction

from tests.clubsite.access.visitors import Site


@pytest.fixture(scope="package")
def built_site(django_db_setup, django_db_blocker):
    """Built once, in a transaction that is rolled back after the last of these tests."""
    with django_db_blocker.unblock(), transaction.atomic():
        yield Site()
        transaction.set_rollback(True)


@pytest.fixture
def site(built_site, db, settings):
    settings.API_RATE = 0
    return built_site
