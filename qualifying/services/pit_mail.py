"""Tells players by email that it is their turn to choose a stand."""

import datetime as dt
import logging
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.mail import send_mail
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from league.services.links import issue_private_link
from qualifying.models import PitNotice
from qualifying.services.nights import JOB
from qualifying.services.pit_clock import live_drafts

logger = logging.getLogger(__name__)

RETRY = dt.timedelta(minutes=5)


def send_due_notices() -> None:
    now = timezone.now()
    due = PitNotice.objects.filter(
        due_at__lte=now, turn__deadline__gt=now, turn__draft__in=live_drafts()
    )
    for notice in due.select_related("player", "turn__draft__heat__round__season__league"):
        row = PitNotice.objects.filter(pk=notice.pk)
        # Whoever moves it on has it, so a job that is delivered twice sends one email.
        if not row.filter(due_at=notice.due_at).update(due_at=now + RETRY):
            continue
        try:
            with translation.override(notice.turn.draft.heat.round.season.league.language):
                letter = _letter(notice)
            send_mail(*letter, None, [notice.player.email])
        except (OSError, ValueError) as error:
            logger.warning("Could not send a pit reminder, and will try again: %s", error)
        else:
            row.delete()


def _letter(notice: PitNotice) -> tuple[str, str]:
    turn = notice.turn
    round_ = turn.draft.heat.round
    league = round_.season.league
    link = issue_private_link(holder=notice.player, actor=JOB)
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
    return subject % facts, body % facts
