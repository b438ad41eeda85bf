"""A pit choice over the days before, in a league in Paris."""

import datetime as dt
from smtplib import SMTPException
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from league.jobs.outages import SLOW
from league.services import leagues, rounds
from league.tasks import handle_changes, send_emails
from qualifying.models import PitDraft, PitNotice
from qualifying.services import pits
from qualifying.tasks import keep_pit_time
from races.services.desk import close_step
from races.steps import Step
from tests.club import refused
from tests.clubsite.forms import send, visit, words
from tests.night import sign_up

PARIS = ZoneInfo("Europe/Paris")


def march(day, hour, minute=0):
    return dt.datetime(2027, 3, day, hour, minute, tzinfo=PARIS).astimezone(dt.UTC)


@pytest.fixture
def clock(club, time_machine):
    """Goes to a moment with the server running, or with `off=True` after it has been down."""
    leagues.update_league(league=club.league, time_zone="Europe/Paris", actor=club.actor)
    sign_up(club, "Kai, Lynx, Eve")
    time_machine.move_to(march(19, 12), tick=False)

    def go_to(moment, off=False):
        time_machine.move_to(moment, tick=False)
        if not off:
            PitDraft.objects.update(watched_at=moment - SLOW.heartbeat)
        keep_pit_time()
        send_emails()

    return go_to


@pytest.fixture
def mail(club, settings, mailoutbox):
    settings.EMAIL_HOST = "mail.invalid"
    for player in club.league.players.all():
        player.email = f"{player.name.lower()}@club.invalid"
        player.save()
    return mailoutbox


def schedule(evening, hours=24):
    evening.open_pits(3, window_hours=hours, opens_at=march(20, 20), site_address="http://laptop")


def test_the_job_opens_the_choice_at_its_time_and_not_before(clock, evening):
    schedule(evening)
    clock(march(20, 19, 59))
    with refused("pits_not_open"):
        evening.pick(1, turn=1)
    clock(march(20, 20))
    assert [turn.deadline for turn in evening.pits.turns] == [
        march(day, 20) for day in (21, 22, 23)
    ]
    assert evening.pits.due.number == 1


def test_pitfall_16_a_click_just_after_the_deadline_is_refused_and_touches_no_other_turn(
    clock, evening
):
    schedule(evening)
    clock(march(20, 20))
    clock(march(21, 20))
    with refused("turn_over", "the window had closed, and Comet was given stand 3"):
        evening.pick(1, turn=1)
    assert evening.stands == {"Comet": 3, "Heron": None, "Lynx": None}
    assert (evening.pits.due.number, evening.pits.due.deadline) == (2, march(22, 20))


@pytest.mark.slow
def test_pitfall_17_a_deadline_keeps_to_the_leagues_clocks_when_they_change(
    clock, club, evening, panel, settings
):
    settings.TIME_ZONE = "America/Lima"
    page = visit(panel, "desk_pits", club.season, evening.round)
    page = send(page, stands=3, opens_at="2027-03-20T20:00", window_hours=24, scheduled="on")
    assert evening.pits.turns[0].deadline == dt.datetime(2027, 3, 21, 19, tzinfo=dt.UTC)
    evening.open_pits(3, window_hours=24, opens_at=march(27, 20))
    clock(march(27, 20))
    assert evening.pits.due.deadline == dt.datetime(2027, 3, 28, 18, tzinfo=dt.UTC)
    assert "Comet to choose, by Sunday 28 March, 20:00 CEST." in words(
        panel.get(f"{evening.round.get_absolute_url()}qualifying/")
    )
    for moment in (march(28, 19, 59), march(28, 20), march(28, 21)):
        clock(moment)
        assert evening.stands["Comet"] == (3 if moment >= march(28, 20) else None)
    assert evening.stands["Heron"] is None


def test_a_short_window_is_not_swallowed_by_the_missing_hour(clock, evening):
    evening.open_pits(3, window_hours=1, opens_at=march(28, 0, 30))
    assert [turn.deadline.hour for turn in evening.pits.turns] == [0, 1, 2]


def test_a_window_that_ran_out_while_the_server_was_off_is_reopened(clock, evening):
    schedule(evening)
    clock(march(20, 20))
    clock(march(23, 9), off=True)
    assert set(evening.stands.values()) == {None}
    assert [turn.deadline for turn in evening.pits.turns] == [
        march(day, 9, 1) for day in (24, 25, 26)
    ]
    clock(march(24, 9, 1))
    assert evening.stands["Comet"] == 3


@pytest.mark.slow
def test_a_team_gets_back_the_hours_that_the_laptop_slept_through(clock, evening, mail):
    schedule(evening, hours=12)
    clock(march(20, 20))
    clock(march(21, 7, 58), off=True)
    assert [turn.deadline for turn in evening.pits.turns] == [
        *(march(21, 19, 58), march(22, 7, 58), march(22, 19, 58))
    ]
    clock(march(21, 8))
    assert (evening.stands["Comet"], len(mail)) == (None, 1)
    clock(march(21, 16, 58))
    assert mail[1].subject.endswith("closes soon")
    clock(march(21, 19, 58))
    assert evening.stands["Comet"] == 3


def test_naps_add_up_but_only_within_the_teams_own_window(clock, evening):
    schedule(evening, hours=12)
    clock(march(20, 20))
    evening.pick(1)
    # Heron may choose already, but its window runs from 08:00 to 20:00 on the 21st.
    clock(march(21, 7), off=True)
    assert evening.pits.due.deadline == march(21, 20)
    clock(march(21, 10), off=True)
    clock(march(21, 12))
    clock(march(21, 13), off=True)
    assert evening.pits.due.deadline == march(21, 23)


def test_a_choice_that_should_have_opened_while_the_server_was_off_starts_from_now(clock, evening):
    schedule(evening)
    clock(march(21, 19), off=True)
    assert evening.pits.due.deadline == march(22, 19)


def test_pitfall_19_a_job_delivered_twice_or_after_the_pick_assigns_and_mails_once(
    clock, club, evening, mail
):
    schedule(evening, hours=48)
    for moment in (march(20, 20), march(20, 20), march(22, 8), march(22, 8)):
        clock(moment)
    assert [(letter.to, letter.subject) for letter in mail] == [
        (["pat@club.invalid"], "Harbour Club: your turn to choose a stand"),
        (["pat@club.invalid"], "Harbour Club: your window to choose a stand closes soon"),
    ]
    link = club.league.players.get(name="Pat").link.get_absolute_url()
    assert all(text in mail[0].body for text in (f"http://laptop{link}", "22 March, 20:00 CET"))
    evening.pick(1)
    for _twice in range(2):
        clock(march(22, 20))
    assert evening.stands == {"Comet": 1, "Heron": None, "Lynx": None}
    assert [letter.to for letter in mail[2:]] == [["sam@club.invalid"]]


def test_a_mail_server_that_is_down_delays_only_the_mail(clock, evening, mail, monkeypatch):
    def down(*arguments):
        raise SMTPException

    schedule(evening)
    with monkeypatch.context() as patch:
        patch.setattr("league.jobs.mail.send_mail", down)
        clock(march(20, 20))
    assert (evening.pits.due.number, len(mail)) == (1, 0)
    clock(march(20, 20, 6))
    assert len(mail) == 1


def test_with_no_mail_set_up_none_is_owed(clock, club, evening):
    club.league.players.update(email="someone@club.invalid")
    evening.open_pits(3, window_hours=24)
    assert (evening.pits.due.deadline > timezone.now(), PitNotice.objects.count()) == (True, 0)


def test_going_on_at_the_table_ends_the_deadlines(clock, evening, mail):
    schedule(evening)
    evening.do(pits.end_windows)
    clock(march(25, 20))
    assert (evening.pits.due.number, evening.pits.due.deadline, len(mail)) == (1, None, 0)


def test_an_undo_after_the_deadline_gives_a_whole_window_again(clock, evening):
    schedule(evening)
    clock(march(20, 20))
    clock(march(21, 20))
    evening.do(pits.undo_pick, turn=1)
    clock(march(21, 21))
    assert (evening.pits.due.number, evening.pits.due.deadline) == (1, march(22, 20, 1))


@pytest.mark.slow
def test_postponing_the_round_ends_its_deadlines(clock, club, evening):
    schedule(evening)
    clock(march(20, 20))
    rounds.postpone_round(round_=evening.round, date=None, note="", actor=club.actor)
    handle_changes()
    clock(march(21, 20))
    assert set(evening.stands.values()) == {None}


def test_preparing_the_conditions_early_leaves_the_timetable_alone(clock, evening):
    with refused("opens_far_off"):
        evening.open_pits(3, window_hours=24, opens_at=march(20, 20).replace(year=9999))
    schedule(evening)
    evening.do(close_step, step=Step.CONDITIONS)
    assert (evening.pits.draft.window_hours, evening.pits.draft.opened) == (24, False)


def test_a_reminder_waits_until_an_outage_has_been_made_up_for(clock, evening, mail, time_machine):
    schedule(evening, hours=48)
    clock(march(20, 20))
    time_machine.move_to(march(22, 8), tick=False)
    send_emails()
    assert [email.subject for email in mail] == ["Harbour Club: your turn to choose a stand"]
