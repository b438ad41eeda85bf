from datetime import timedelta

import pytest
from celery import current_app
from django.db import transaction
from django.utils import timezone

from league import tasks
from league.jobs import queueing
from league.models import Change, JobFailure, SignInLink, StoredStandings
from league.services.sign_in import issue_link
from league.services.standings import store_standings
from tests.servers import wait_for

handled = []


def remember(change):
    handled.append(change.code)


def fail(change):
    raise RuntimeError("the handler broke")


def stored(club):
    current = StoredStandings.objects.filter(
        season=club.season, revision=club.season.revision
    ).first()
    return current and {line["name"]: line["points"] for line in current.snapshot["drivers"]}


def test_pitfall_18_a_job_is_queued_only_once_the_change_is_committed(live_club, monkeypatch):
    queued = []
    monkeypatch.setattr(queueing, "queue", queued.append)
    with transaction.atomic():
        live_club.publish(1, "Bo")
        transaction.set_rollback(True)
    with transaction.atomic():
        live_club.publish(1, "Ana")
        assert queued == []
    assert queued == ["league.tasks.handle_changes"]


def test_a_write_survives_a_broken_broker_and_the_sweep_does_its_job(
    live_club, monkeypatch, caplog
):
    def refuse(*args, **options):
        raise ConnectionError("the broker is down")

    monkeypatch.setattr(current_app, "send_task", refuse)
    live_club.publish(1, "Ana")
    wait_for(lambda: "the broker is down" in caplog.text, "the warning")
    assert (stored(live_club), live_club.points()) == (None, {"Ana": 10})
    tasks.sweep()
    assert stored(live_club) == {"Ana": 10}


def test_pitfall_19_a_job_delivered_twice_handles_each_change_once(club, settings):
    tasks.handle_changes()
    settings.CHANGE_HANDLERS = [f"{__name__}.remember"]
    handled.clear()
    club.publish(1, "Ana")
    tasks.handle_changes()
    tasks.handle_changes()
    assert handled == ["result_published"]


def test_a_change_whose_handler_failed_is_tried_again_after_its_lease(club, settings):
    working, settings.CHANGE_HANDLERS = settings.CHANGE_HANDLERS, [f"{__name__}.fail"]
    club.publish(1, "Ana")
    tasks.sweep()
    settings.CHANGE_HANDLERS = working
    tasks.sweep()
    assert stored(club) is None
    Change.objects.update(due_at=timezone.now())
    tasks.sweep()
    assert stored(club) == {"Ana": 10}


def test_a_handler_that_fails_skips_no_other(club, settings):
    tasks.handle_changes()
    settings.CHANGE_HANDLERS = [f"{__name__}.{name}" for name in ("fail", "remember", "fail")]
    handled.clear()
    club.publish(1, "Ana")
    tasks.handle_changes()
    assert (handled, JobFailure.objects.count()) == (["result_published"], 2)


def test_a_late_job_does_not_replace_newer_standings(club):
    club.publish(1, "Ana")
    slow = club.season
    club.publish(2, "Ana")
    tasks.handle_changes()
    store_standings(season=slow)
    assert stored(club) == {"Ana": 20}


@pytest.mark.parametrize(("hours", "left"), [(23, 1), (25, 0)])
def test_the_sweep_clears_out_expired_links(db, hours, left):
    issue_link(user=None)
    link = SignInLink.objects.get()
    SignInLink.objects.update(expires_at=link.expires_at - timedelta(hours=hours))
    tasks.sweep()
    assert SignInLink.objects.count() == left


def test_every_entry_of_the_log_reads_as_a_sentence(club):
    club.publish(1, "Ana")
    club.rule("warning", "Ana", reason="100% too fast")
    assert [str(change) for change in Change.objects.all()[:2]] == [
        "Ruled on Ana: 100% too fast",
        "Published the result of round 1",
    ]
