"""Emails about accounts. A request only queues one, and a job sends it."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.jobs import mail
from league.jobs.leases import claim
from league.jobs.mail import ClaimedEmail, Email
from league.models import Invitation, QueuedEmail, User
from league.services import sign_in, throttle


@transaction.atomic
def ask_for_reset(*, email: str, address: str, site_address: str, language: str) -> None:
    """Queue a reset email. It looks for no account, so its answer and its time tell of none."""
    throttle.count_reset(email=email, address=address)
    ends = timezone.now() + sign_in.RESET_LIFETIME
    enqueue(QueuedEmail(email=email, site_address=site_address, language=language, expires_at=ends))


def enqueue(email: QueuedEmail) -> None:
    email.save()
    mail.send_on_commit()


def pending_emails() -> Iterator[ClaimedEmail]:
    """Claim the invitations and resets that are due. One of `settings.EMAIL_SOURCES`."""
    now = timezone.now()
    due = QueuedEmail.objects.filter(due_at__lte=now, expires_at__gt=now)
    for queued in due.select_related("invitation").order_by("pk"):
        if lease := claim(queued, mail.LEASE):
            # One that is given up is kept until it expires, so that its invitation shows as unsent.
            give_up = partial(lease.release, queued.expires_at)
            compose = partial(_compose, queued)
            yield ClaimedEmail(f"email {queued.pk}", [lease], compose, lease.row.delete, give_up)


def _compose(queued: QueuedEmail) -> list[Email]:
    with translation.override(queued.language):
        if queued.invitation:
            return list(_invitation(queued.invitation, queued.site_address))
        users = User.objects.filter(email__iexact=queued.email, is_active=True)
        return [_reset(user, queued.site_address) for user in users]


def _reset(user: User, site: str) -> Email:
    link = site + reverse("admin:sign_in", args=[sign_in.issue_link(user=user, resets=True)])
    body = _(
        "Someone asked to reset the password of %(name)s.\n\n"
        "Choose a new one here. The link works once, within an hour:\n%(link)s\n\n"
        "If it was not you, do nothing. Your password has not changed.\n"
    )
    # To the address that the account holds, which may only resemble the one that was typed.
    body %= {"name": user.username, "link": link}
    return Email(user.email, _("Reset your Pitboard password"), body)


def _invitation(invitation: Invitation, site: str) -> Iterator[Email]:
    secret = sign_in.new_secret()
    if not Invitation.objects.filter(pk=invitation.pk).update(digest=sign_in.digest_of(secret)):
        return
    facts = {
        "name": invitation.invited_by.actor.name,
        "league": invitation.league.name,
        "link": site + reverse("admin:invitation", args=[secret]),
    }
    subject = _("%(league)s: an invitation to be a commissioner")
    body = _(
        "%(name)s invites you to help run %(league)s on Pitboard.\n\n"
        "Accept here, and keep the link to yourself. It works once, within a week:\n%(link)s\n"
    )
    yield Email(invitation.email, subject % facts, body % facts)
