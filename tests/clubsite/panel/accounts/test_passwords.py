import smtplib

import pytest
from django.conf import settings
from django.core import mail
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league import tasks
from league.jobs.mail import send as send_claimed
from league.jobs.queueing import queue
from league.models import JobFailure, QueuedEmail, SignInLink, User
from league.services import account_emails
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.accounts.conftest import PHRASE
from tests.servers import wait_for

PAGE = "/admin/forgotten-password/"
NEW = "a wet race at the quarry"


def ask(email="kim@example.org", **visitor):
    return Client(**visitor).post(PAGE, {"email": email}, follow=True)


def test_a_mailed_link_sets_a_new_password_once_and_ends_other_sessions(client, kim, post):
    elsewhere = Client()
    elsewhere.force_login(kim)
    assert PAGE in client.get("/admin/login/").text
    ask("KIM@example.org")
    assert mail.outbox == []
    [link] = post()
    assert mail.outbox[0].to == ["kim@example.org"]
    assert "required" in words(send(client.get(link)))
    assert "Your leagues" in send(client.get(link), password=NEW).text
    assert client.get(link).status_code == 410
    assert elsewhere.get("/admin/").status_code == 302
    assert client.login(username="kim", password=NEW)


def test_the_request_never_looks_at_accounts_so_it_cannot_tell_of_one(kim, post):
    with CaptureQueriesContext(connection) as queries:
        known, unknown = ask(), ask("nobody@example.org")
    assert words(known) == words(unknown)
    assert not [query for query in queries if User._meta.db_table in query["sql"]]
    assert (len(post()), QueuedEmail.objects.count()) == (1, 0)


def test_an_account_that_is_switched_off_gets_no_link(kim, post):
    User.objects.update(is_active=False)
    ask()
    assert post() == []


@pytest.mark.parametrize("email", ["kim@example.org", "nobody@example.org"])
def test_a_mailbox_is_sent_three_an_hour(kim, post, email):
    found = [ask(email, REMOTE_ADDR=f"192.0.2.{n}").status_code for n in range(4)]
    assert (found, QueuedEmail.objects.count()) == ([200, 200, 200, 429], 3)


def test_an_address_may_ask_ten_times_an_hour(kim, post):
    assert [ask(f"{n}@example.org").status_code for n in range(11)] == [200] * 10 + [429]


def test_a_link_is_never_built_on_a_host_that_the_visitor_chose(kim, post, settings):
    settings.ALLOWED_HOSTS = ["*"]
    assert "not set up to send" in words(ask(HTTP_HOST="other.example"))
    assert post() == []
    settings.SITE_ADDRESS = "https://club.example"
    ask(HTTP_HOST="other.example")
    assert post()[0].startswith("https://club.example/admin/sign-in/")


def test_without_mail_the_page_says_whom_to_ask(kim):
    assert "sign_in_link" in words(ask())
    assert not QueuedEmail.objects.exists()


def test_an_email_waits_for_a_mail_server_that_is_down(kim, post, monkeypatch):
    def down(*arguments):
        raise smtplib.SMTPServerDisconnected

    with monkeypatch.context() as patch:
        patch.setattr("league.jobs.mail.send_mail", down)
        assert "on its way" in words(ask())
        assert post() == []
    assert "SMTPServerDisconnected" in JobFailure.objects.get().error
    assert post() == []
    QueuedEmail.objects.update(due_at=timezone.now())
    assert len(post()) == 1


def test_a_job_that_is_delivered_twice_sends_one_email_in_the_readers_language(kim, post):
    ask(HTTP_ACCEPT_LANGUAGE="fr")
    claimed = next(account_emails.pending_emails())
    tasks.send_emails()
    send_claimed(claimed)
    assert [email.subject[:13] for email in mail.outbox] == ["Réinitialisez"]


def test_the_sweep_finds_an_email_whose_message_was_lost(transactional_db, worker, monkeypatch):
    User.objects.create_user("kim", "kim@example.org")
    monkeypatch.setattr("league.jobs.mail.queue_on_commit", lambda task: None)
    account_emails.ask_for_reset(
        email="kim@example.org", address="", site_address="", language="en"
    )
    queue(settings.CELERY_BEAT_SCHEDULE["league.tasks.send_emails"]["task"])
    wait_for(lambda: not QueuedEmail.objects.exists(), "the letter")
    assert len(mail.outbox) == 1


def test_changing_ones_email_or_password_takes_the_current_password(client, kim, post):
    ask()
    post()
    client.force_login(kim)
    page, typed = visit(client, "account"), {"email": "k@example.net", "password": NEW}
    assert "not your current password" in words(send(page, current="wrong", **typed))
    assert "too short" in words(send(page, current=PHRASE, password="dice"))
    assert "Saved." in words(send(page, current=PHRASE, **typed))
    kim.refresh_from_db()
    assert (kim.email, kim.check_password(NEW)) == ("k@example.net", True)
    assert not SignInLink.objects.exists()


@pytest.mark.parametrize("route", ["account", "password_change"])
def test_an_open_session_cannot_be_used_to_guess_the_password(client, kim, route):
    client.force_login(kim)
    page = visit(client, route)
    assert [send(page, current="wrong").status_code for _ in range(6)] == [200] * 5 + [429]
