"""Tells players by email that it is their turn to choose a stand."""

from collections.abc import Iterator
from functools import partial
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.actors import SYSTEM
from league.jobs import mail
from league.jobs.leases import claim
from league.jobs.mail import ClaimedEmail, Email
from league.jobs.outages import SLOW
from league.services.links import issue_private_link
from qualifying.models import PitNotice
from qualifying.services.pit_clock import live_drafts


def pending_emails() -> Iterator[ClaimedEmail]:
    """Claim the notices and reminders that are due. One of `settings.EMAIL_SOURCES`."""
    now = timezone.now()
    # After an outage a deadline is about to be put off, and would be told wrongly.
    due = PitNotice.objects.filter(SLOW.is_up(now, "turn__draft__")).filter(
        due_at__lte=now, turn__deadline__gt=now, turn__draft__in=live_drafts()
    )
    for notice in due.select_related("player", "turn__draft__heat__round__season__league"):
        if lease := claim(notice, mail.LEASE):
            compose, delete = partial(_compose, notice), lease.row.delete
            yield ClaimedEmail(f"pit notice {notice.pk}", [lease], compose, delete, delete)


def _compose(notice: PitNotice) -> list[Email]:
    with translation.override(notice.turn.draft.heat.round.season.league.language):
        return [_email(notice)]


def _email(notice: PitNotice) -> Email:
    turn = notice.turn
    round_ = turn.draft.heat.round
    league = round_.season.league
    link = issue_private_link(holder=notice.player, actor=SYSTEM)
    deadline = timezone.localtime(turn.deadline, ZoneInfo(league.time_zone))
    facts = {
        "league": league.name,
        "round": round_,
        "name": turn.competitor.name,
        "deadline": date_format(deadline, "DEADLINE_FORMAT"),
        "link": (settings.SITE_ADDRESS or turn.draft.site_address) + link.get_absolute_url(),
    }
    subject = _("%(league)s: your turn to choose a stand")
    if notice.is_reminder:
        subject = _("%(league)s: your window to choose a stand closes soon")
    body = _(
        "%(round)s\n\n"
        "%(name)s has until %(deadline)s to choose a stand. After that it gets the free one "
        "nearest the pit exit.\n\n"
        "Choose here, and keep the link to yourself:\n%(link)s\n"
    )
    return Email(notice.player.email, subject % facts, body % facts)
