import re

import pytest
from django.core import mail

from league import tasks
from league.models import User

PHRASE = "three laps of the harbour"


@pytest.fixture
def kim(club):
    """The club's commissioner, with a password and an email address."""
    user = User.objects.get(username="kim")
    user.email = "kim@example.org"
    user.set_password(PHRASE)
    user.save()
    return user


@pytest.fixture
def post(settings):
    """Switches mail on. Calling it runs the job, and gives the links that were sent."""
    settings.EMAIL_HOST = "mail.example.org"

    def deliver():
        mail.outbox.clear()
        tasks.send_emails()
        return [re.search(r"http\S+", letter.body)[0] for letter in mail.outbox]

    return deliver
