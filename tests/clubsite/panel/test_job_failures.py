"""Site status says what each failed job was doing."""

import re
from pathlib import Path

import pytest

from clubsite.panel.job_failures import describe
from league import tasks
from league.jobs.failures import record_failure
from league.models import JobFailure, User
from league.services import account_emails
from tests.clubsite.forms import visit, words

PACKAGES = ("clubsite", "league", "pitboard", "qualifying", "races")
SUBJECT = re.compile(
    r'(?:log_and_continue\(|_failure\(|attempt\(|ClaimedEmail\(|job = )f?"([^"]+)"'
)


def described(subject):
    (only,) = describe([JobFailure(subject=subject)])
    return only.title, only.names


def test_a_failed_email_is_called_an_email(client, db, monkeypatch):
    def refuse(*arguments):
        raise ConnectionRefusedError

    monkeypatch.setattr("league.jobs.mail.send_mail", refuse)
    client.force_login(User.objects.create_superuser("olu", email="olu@club.example"))
    account_emails.ask_for_reset(
        email="olu@club.example", address="", site_address="", language="en"
    )
    tasks.send_emails()
    page = words(visit(client, "status"))
    assert "Sending an email · Password reset" in page
    assert "letter" not in page


def test_a_failure_names_its_league_and_season_while_they_exist(club):
    key = club.season.pk
    title = "Working out the title odds"
    assert described(f"odds of season {key}") == (title, ["Harbour Club", "2026"])
    assert described(f"odds of season {key + 1}") == (title, [])


def test_a_job_that_fails_whole_keeps_its_name_for_the_log(panel, club):
    User.objects.update(is_superuser=True)
    record_failure("league.tasks.sweep", KeyError())
    assert "Running a background job league.tasks.sweep KeyError" in words(visit(panel, "status"))


@pytest.mark.usefixtures("db")
def test_every_job_that_notes_its_failures_has_words_of_its_own():
    root = Path(__file__).parents[3]
    sources = (file.read_text("utf-8") for name in PACKAGES for file in (root / name).rglob("*.py"))
    subjects = {re.sub(r"\{.*\}", "1", each) for text in sources for each in SUBJECT.findall(text)}
    assert "email 1" in subjects
    assert [each for each in subjects if described(each) == described("unknown 1")] == []
