from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from league import tasks
from league.models import ThrottleCounter, User
from league.services.sign_in import issue_link
from tests.clubsite.forms import send, visit, words
from tests.clubsite.panel.accounts.conftest import PHRASE


def sign_in(username="kim", password="wrong", address="192.0.2.1"):
    typed = {"username": username, "password": password}
    return Client(REMOTE_ADDR=address).post("/admin/login/", typed)


def statuses(times, **typed):
    return [sign_in(**typed).status_code for _ in range(times)]


def test_five_wrong_passwords_stop_that_address_but_not_the_commissioner_elsewhere(kim):
    assert statuses(6) == [200] * 5 + [429]
    stopped = sign_in(password=PHRASE)
    assert (stopped.status_code, "Try again in 15 minutes." in words(stopped)) == (429, True)
    assert 840 < int(stopped["Retry-After"]) <= 900
    assert sign_in(" KIM ").status_code == 429
    assert sign_in(password=PHRASE, address="192.0.2.2").status_code == 302


def test_an_unknown_username_is_treated_just_the_same_and_is_not_stored(kim):
    for _ in range(6):
        known, unknown = sign_in("kim"), sign_in("nobody")
        assert (known.status_code, words(known)) == (unknown.status_code, words(unknown))
    assert unknown.status_code == 429
    assert "nobody" not in str(list(ThrottleCounter.objects.values()))


@pytest.mark.slow
def test_one_network_may_miss_thirty_times_whatever_the_usernames(kim):
    found = [sign_in(f"u{n}", address=f"2001:db8::{n + 1:x}").status_code for n in range(31)]
    assert found == [200] * 30 + [429]
    assert sign_in(address="2001:db8:0:1::1").status_code == 200


@pytest.mark.slow
def test_guesses_from_many_addresses_shut_the_password_but_never_a_link(client, kim):
    assert {sign_in(address=f"192.0.2.{n}").status_code for n in range(20)} == {200}
    assert sign_in(password=PHRASE, address="192.0.2.99").status_code == 429
    assert "Your leagues" in send(visit(client, "sign_in", issue_link(user=kim))).text
    assert sign_in(password=PHRASE, address="192.0.2.99").status_code == 302


def test_refused_tries_do_not_lengthen_the_wait_and_the_sweep_clears_up(kim):
    statuses(5)
    counted = list(ThrottleCounter.objects.order_by("pk").values())
    assert statuses(2) == [429, 429]
    assert list(ThrottleCounter.objects.order_by("pk").values()) == counted
    ThrottleCounter.objects.update(expires_at=timezone.now())
    assert sign_in(password=PHRASE).status_code == 302
    ThrottleCounter.objects.update(expires_at=timezone.now())
    tasks.sweep()
    assert not ThrottleCounter.objects.exists()


@pytest.mark.slow
def test_right_passwords_are_not_counted(kim):
    assert statuses(31, password=PHRASE) == [302] * 31


def test_guesses_sent_at_once_over_separate_connections_get_five_answers(transactional_db):
    User.objects.create_user("kim", password=PHRASE)

    def guess(_number):
        try:
            return sign_in().status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(guess, range(12))) == [200] * 5 + [429] * 7
