"""Notices of a turn in a slow race, by email and webhook. The league is in Paris."""

import datetime as dt
import json
from contextlib import contextmanager
from smtplib import SMTPException
from unittest import mock
from zoneinfo import ZoneInfo

import pytest
from django.db import OperationalError
from django.utils import timezone

from clubsite.models import Delivery, Webhook
from clubsite.play import turn_notices
from clubsite.tasks import send_turn_notices
from league.jobs import mail
from league.models import JobFailure
from league.services import leagues
from league.tasks import send_emails
from races.web.models import Decision, Stage, WebRace
from races.web.services import seats, stewarding
from races.web.tasks import run_web_races
from tests.clubsite.play.dice.races import BY_D20, friendly, own_address
from tests.clubsite.webhooks.receiver import connect
from tests.races.web.playing import open_friendly, open_round

HOUR = 3_600
# Eight hours from noon, so the reminder is due at 18:00.
SLOW = {"pace": "slow", "turn_seconds": 8 * HOUR}
NOTICE = "Harbour Club: your turn in the race"
REMINDER = f"{NOTICE} runs out soon"


def march(hour, minute=0, day=19):
    return dt.datetime(2027, 3, day, hour, minute, tzinfo=ZoneInfo("Europe/Paris"))


@pytest.fixture
def at(club, time_machine, settings, mailoutbox):
    """Goes to a moment with the clocks watched, runs the job twice, and gives the new mail."""
    settings.EMAIL_HOST, settings.SITE_ADDRESS = "mail.invalid", "https://club.invalid"
    leagues.update_league(league=club.league, time_zone="Europe/Paris", actor=club.actor)
    for name in ("Pat", "Sam"):
        club.league.players.filter(name=name).update(email=f"{name.lower()}@club.invalid")
    time_machine.move_to(march(12).astimezone(dt.UTC), tick=False)

    def go_to(*moment, watched=True):
        time_machine.move_to(march(*moment).astimezone(dt.UTC), tick=False)
        if watched:
            WebRace.objects.update(watched_at=timezone.now())
        before = len(mailoutbox)
        for job in (send_turn_notices, send_emails) * 2:
            job()
        assert not JobFailure.objects.exclude(error__regex="^SMTP|^rejected").exists()
        return [letter.subject for letter in mailoutbox[before:]]

    return go_to


def told(receiver):
    news = (body["data"] for body in receiver.take() if body["type"] == "race.turn")
    return ["reminder" if each["reminder"] else "notice" for each in news]


def mail_down():
    return mock.patch.object(mail, "send_mail", side_effect=SMTPException)


def owed():
    return Decision.objects.filter(made_at=None).exclude(notice_at=None, reminder_at=None).count()


@pytest.mark.slow
def test_two_cars_get_one_notice_and_one_reminder(club, at, webhook, receiver, mailoutbox):
    playing = open_round(club, bots_for="Cleo Dev", **SLOW)
    assert at(12) == [NOTICE]
    (letter,), (message,) = mailoutbox, receiver.take()
    assert letter.to == ["pat@club.invalid"]
    for said in (
        "Ana · Build the car\nBo · Build the car",
        "until Friday 19 March, 20:00 CET",
        f"https://club.invalid{own_address(playing, 'Pat')}\n",
        playing.web.hash,
    ):
        assert said in letter.body
    facts = message["data"]
    assert [(each["name"], each["kind"]) for each in facts["turns"]] == [
        ("Ana", "car"),
        ("Bo", "car"),
    ]
    assert (facts["player"]["name"], facts["deadline"]) == ("Pat", "2027-03-19T19:00:00Z")
    assert facts["url"] == f"https://club.invalid{playing.web.get_absolute_url()}"
    assert "/link/" not in json.dumps(message)
    assert (at(12, 10), at(17, 59), told(receiver)) == ([], [], [])
    assert (at(18), at(19), told(receiver), owed()) == ([REMINDER], [], ["reminder"], 0)


def test_discord_hears_of_a_friendly_and_both_are_in_the_leagues_language(
    club, at, receiver, mailoutbox
):
    connect(club, receiver.url, format=Webhook.Format.DISCORD)
    connect(club, f"{receiver.url}/results", topics=["results"])
    leagues.update_league(league=club.league, language="es", actor=club.actor)
    open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    at(12)
    (message,) = receiver.take()
    assert "Pat" in message["embeds"][0]["title"]
    assert "/link/" not in json.dumps(message)
    for text in (message["embeds"][0]["description"], mailoutbox[0].body):
        assert "19 de marzo, 20:00 CET" in text


@pytest.mark.slow
@pytest.mark.parametrize("lacking", ["server", "address"])
def test_with_no_mail_the_webhook_is_told_all_the_same(
    club, at, webhook, receiver, settings, lacking
):
    if lacking == "server":
        settings.EMAIL_HOST = ""
    else:
        club.league.players.update(email="")
    open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    assert at(12) + at(12, 10) + at(18) + at(18, 10) == []
    assert (told(receiver), owed()) == (["notice", "reminder"], 0)


@pytest.mark.slow
def test_mail_that_fails_is_tried_again_and_the_webhook_hears_once(club, at, webhook, receiver):
    open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    for hour, subject in ((12, NOTICE), (18, REMINDER)):
        with mail_down() as sending:
            at(hour), at(hour, 4), at(hour, 5)
        assert (sending.called, at(hour, 10), at(hour, 20)) == (True, [subject], [])
    assert told(receiver) == ["notice", "reminder"]
    webhook.refresh_from_db()
    assert not [key for key in webhook.digests if key.startswith("turn")]


@pytest.mark.slow
def test_mail_that_keeps_failing_does_not_cost_the_webhook_its_reminder(
    club, at, webhook, receiver
):
    open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    with mail_down():
        at(12), at(17), at(18), at(18, 30)
    assert (at(19, 5), at(19, 30), told(receiver)) == ([NOTICE], [], ["notice", "reminder"])


@pytest.mark.parametrize("hour", [17, 19])
def test_a_late_notice_has_no_reminder_on_top_of_it(club, at, webhook, receiver, hour):
    open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    assert (at(hour), at(19, 30), told(receiver), owed()) == ([NOTICE], [], ["notice"], 0)


@pytest.mark.slow
def test_nothing_goes_out_in_quiet_hours_even_after_a_delay(club, at, webhook, receiver):
    quiet = {"quiet_from": dt.time(13), "quiet_until": dt.time(15)}
    open_friendly(club, "Pat", rules=BY_D20, **SLOW, **quiet)
    receiver.answers = [503]
    with mail_down():
        at(12, 58)
    assert told(receiver) == ["notice"]
    assert (at(13, 5), told(receiver), at(14, 59), told(receiver)) == ([], [], [], [])
    assert (at(15), told(receiver)) == ([NOTICE], ["notice"])


@pytest.mark.slow
def test_nothing_goes_out_for_a_turn_that_is_played_paused_or_out_of_time(
    club, at, webhook, receiver
):
    playing = open_friendly(club, "Pat Sam", rules=BY_D20, **SLOW)
    playing.play()
    playing.do(stewarding.pause, actor=club.actor)
    assert at(12, 10) == []
    playing.do(stewarding.resume, actor=club.actor)
    assert at(13, watched=False) == [], "an outage is made up for first"
    receiver.answers = [503]
    assert (at(13), told(receiver)) == ([NOTICE], ["notice"])
    assert at(21) == []
    run_web_races()
    assert told(receiver) == []
    assert Delivery.objects.get().state == Delivery.State.OVERTAKEN


@pytest.mark.slow
def test_a_message_is_still_sent_after_a_bot_has_played_the_other_car(club, at, webhook, receiver):
    playing = open_round(club, bots_for="Cleo Dev", **SLOW)
    at(12), at(12, 1)
    playing.do(seats.hand_to_bot, seat=playing.seat("Bo"), person=playing.person("Pat"))
    assert (len(playing.open), told(receiver)) == (1, ["notice"])


@pytest.mark.slow
def test_a_turn_that_goes_on_while_its_reminder_is_being_sent_gets_no_second_one(club, at):
    playing = friendly(club, until=Stage.RACING, **SLOW).until(Stage.RACING, "gear")
    assert at(12, 2) == [NOTICE]
    with mock.patch.object(mail, "send_mail", side_effect=lambda *_: playing.play()) as sent:
        at(18)
    assert (sent.call_count, playing.due.kind, at(18, 30)) == (1, "move", [])


def test_a_live_race_sends_nothing_and_costs_the_sweep_one_query(
    club, at, django_assert_num_queries
):
    open_friendly(club, "Pat", rules=BY_D20, turn_seconds=HOUR)
    assert at(12, 50) == []
    with django_assert_num_queries(1):
        send_turn_notices()


def test_a_reminder_that_is_put_off_while_it_is_being_sent_is_still_to_come(club, at):
    playing = open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    assert at(12, 2) == [NOTICE]

    def put_off(*email):
        playing.do(stewarding.extend, turn=playing.due.turn, seconds=HOUR, actor=club.actor)

    with mock.patch.object(mail, "send_mail", side_effect=put_off):
        at(18)
    assert (at(18, 30), at(19, 30)) == ([], [REMINDER])


def test_no_email_goes_out_if_its_claim_is_rolled_back(club, at, monkeypatch):
    @contextmanager
    def failing_commit(league):
        yield
        raise OperationalError

    open_friendly(club, "Pat", rules=BY_D20, **SLOW)
    monkeypatch.setattr(turn_notices, "_locked", failing_commit)
    assert (list(turn_notices.pending_emails()), JobFailure.objects.count()) == ([], 1)
