"""Tells the players of a slow race that it is their turn, and reminds them once.

A decision's `notice_at` or `reminder_at` is the owed work. It is moved on while its email is being
sent, and emptied afterwards. Services save whole decisions, so both happen under the league's lock.
"""

import datetime as dt
import logging
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from clubsite.models import Webhook
from clubsite.webhooks.announcing import owe
from clubsite.webhooks.events import turns
from clubsite.webhooks.notices import digest_of
from league.models import Player
from league.services.changes import lock_league
from league.services.links import issue_private_link
from league.services.upkeep import going_on_after_failure
from qualifying.services.nights import JOB
from races.web.clock import OUTAGE
from races.web.models import Decision, WebRace
from races.web.queries import ticking, web_races
from races.web.services.asking import STILL_THERE

logger = logging.getLogger(__name__)

RETRY = dt.timedelta(minutes=5)


def send_due_notices() -> None:
    now = timezone.now()
    for key, player in sorted(set(_owed(now, by=now).values_list("web", "seat__player"))):
        with going_on_after_failure(f"notices of web race {key}"):
            web = web_races().filter(pk=key).first()
            if web and web.clock.after(now) == now:
                league = web.race.league
                with translation.override(league.language), timezone.override(league.time_zone):
                    _tell(web, league.players.get(pk=player))


def _owed(now: dt.datetime, *, by: dt.datetime) -> QuerySet[Decision]:
    # After an outage a deadline is about to be put off, and would be told wrongly.
    in_time = Q(deadline=None) | Q(deadline__gt=now, web__watched_at__gte=now - OUTAGE)
    due = Q(notice_at__lte=by) | Q(notice_at=None, reminder_at__lte=by)
    return ticking().filter(in_time, due, by=Decision.By.PLAYER, seat__player__isnull=False)


def _tell(web: WebRace, player: Player) -> None:
    with transaction.atomic():
        lock_league(web.race.league)
        player.refresh_from_db()
        if not (decisions := _take(web, player)):
            return
        _tell_webhooks(web, player, decisions)
        if not (settings.EMAIL_HOST and player.email):
            _settle(web, player, decisions)
            return
        letter = _letter(web, player, decisions)
    try:
        send_mail(*letter, None, [player.email])
    except (OSError, ValueError) as error:
        logger.warning("Could not send the notice of a turn, and will try again: %s", error)
    else:
        with transaction.atomic():
            lock_league(web.race.league)
            _settle(web, player, decisions)


def _take(web: WebRace, player: Player) -> list[Decision]:
    """As they were before they were moved on. A second job finds nothing due."""
    now, theirs = timezone.now(), Q(web=web, seat__player=player)
    if web.clock.after(now) != now or not _owed(now, by=now).filter(theirs).exists():
        return []
    # Their other car, asked at the same moment, may be due a little later.
    together = _owed(now, by=web.clock.after(now, STILL_THERE)).filter(theirs)
    decisions = list(together.select_related("seat__driver", "seat__player").order_by("turn"))
    for each in decisions:
        field = "notice_at" if each.notice_at else "reminder_at"
        Decision.objects.filter(pk=each.pk).update(**{field: now + RETRY})
    return decisions


def _settle(web: WebRace, player: Player, decisions: Sequence[Decision]) -> None:
    for each in decisions:
        # A turn that has gone on meanwhile has handed its reminder to its next decision.
        turn = web.decisions.filter(made_at=None, seat=each.seat, spell=each.spell)
        turn = turn.filter(seat__player=player)
        if _needs_no_reminder(web, each):
            turn.update(notice_at=None, reminder_at=None)
        else:
            turn.update(notice_at=None)
    for webhook in web.race.league.webhooks.all():
        if [webhook.digests.pop(key) for key in {*map(_key, decisions)} & webhook.digests.keys()]:
            webhook.save(update_fields=["digests"])


def _needs_no_reminder(web: WebRace, decision: Decision) -> bool:
    """Whether this is the reminder, or a notice so late that one would come on top of it."""
    if not (decision.notice_at and decision.reminder_at and decision.deadline):
        return True
    until_reminder = web.clock.between(timezone.now(), decision.reminder_at)
    return until_reminder < web.clock.between(decision.reminder_at, decision.deadline)


def _tell_webhooks(web: WebRace, player: Player, decisions: Sequence[Decision]) -> None:
    """Each notes what it was told until the email has gone, so that a retry tells it nothing."""
    now = timezone.now()
    for webhook in web.race.league.webhooks.all():
        if not (webhook.is_on and Webhook.Topic.TURNS in webhook.topics):
            continue
        news: dict[bool, list[Decision]] = {}
        for each in decisions:
            told, reminded = (digest_of((player.pk, each.spell, step)) for step in (1, 2))
            known = webhook.digests.get(_key(each))
            if each.notice_at and known not in (told, reminded):
                is_reminder = False
            elif known != reminded and (not each.notice_at or _has_come(each.reminder_at, now)):
                is_reminder = True
            else:
                continue
            news.setdefault(is_reminder, []).append(each)
            webhook.digests[_key(each)] = reminded if _needs_no_reminder(web, each) else told
        for is_reminder, some in news.items():
            owe(webhook, turns.notice(web, player, some, is_reminder=is_reminder))
        webhook.save(update_fields=["digests"])


def _has_come(moment: dt.datetime | None, now: dt.datetime) -> bool:
    return moment is not None and moment <= now


def _key(decision: Decision) -> str:
    return f"turn:{decision.seat.public_id}"


def _letter(web: WebRace, player: Player, decisions: Sequence[Decision]) -> tuple[str, str]:
    link = issue_private_link(holder=player, actor=JOB)
    path = reverse("links:race", args=[link.secret, web.race.public_id])
    subject = _("%(league)s: your turn in the race")
    if not any(each.notice_at for each in decisions):
        subject = _("%(league)s: your turn in the race runs out soon")
    paragraphs = [str(web), "\n".join(map(turns.asked, decisions))]
    cancelled = _("Your standing orders are cancelled.")
    paragraphs += [
        f"{cancelled} {reason.render(_)}"
        for each in decisions
        if (reason := each.seat.why_orders_stopped)
    ]
    if deadline := turns.first_deadline(decisions):
        template = _("You have until %(deadline)s. After that a bot decides for you.")
        paragraphs.append(template % {"deadline": turns.written(deadline)})
    paragraphs += [
        _("Play here, and keep the link to yourself:\n%(link)s")
        % {"link": (settings.SITE_ADDRESS or web.site_address) + path},
        _("Keep this hash, to check the dice against when the race is over:\n%(hash)s")
        % {"hash": web.hash},
    ]
    return subject % {"league": web.race.league.name}, "\n\n".join(paragraphs) + "\n"
