"""Emails about accounts. A request only notes that one is owed, and a job sends it."""

from datetime import timedelta

from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from league.jobs import queue_on_commit
from league.models import Invitation, Letter, User
from league.services import sign_in, throttle

RETRY = timedelta(minutes=5)


@transaction.atomic
def ask_for_reset(*, email: str, address: str, site_address: str, language: str) -> None:
    """It never looks for the account, so neither its answer nor its time can tell of one."""
    throttle.count_reset(email=email, address=address)
    ends = timezone.now() + sign_in.RESET_LIFETIME
    owe(Letter(email=email, site_address=site_address, language=language, expires_at=ends))


def owe(letter: Letter) -> None:
    letter.save()
    queue_on_commit("league.tasks.send_letters")


def due_letters() -> QuerySet[Letter]:
    now = timezone.now()
    owed = Letter.objects.filter(due_at__lte=now, expires_at__gt=now)
    return owed.select_related("invitation").order_by("pk")


def send_letter(*, letter: Letter) -> None:
    """If this fails, the letter is due again after `RETRY`."""
    row = Letter.objects.filter(pk=letter.pk)
    # Whoever moves it on has it, so a job that is delivered twice sends one email.
    if not row.filter(due_at=letter.due_at).update(due_at=timezone.now() + RETRY):
        return
    with translation.override(letter.language):
        if letter.invitation:
            _send_invitation(letter.invitation, letter.site_address)
        else:
            for user in User.objects.filter(email__iexact=letter.email, is_active=True):
                _send_reset(user, letter.site_address)
    row.delete()


def _send_reset(user: User, site: str) -> None:
    link = site + reverse("admin:sign_in", args=[sign_in.issue_link(user=user, resets=True)])
    body = _(
        "Someone asked to reset the password of %(name)s.\n\n"
        "Choose a new one here. The link works once, within an hour:\n%(link)s\n\n"
        "If it was not you, do nothing. Your password has not changed.\n"
    )
    # To the address that the account holds, which may only resemble the one that was typed.
    body %= {"name": user.username, "link": link}
    send_mail(_("Reset your Pitboard password"), body, None, [user.email])


def _send_invitation(invitation: Invitation, site: str) -> None:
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
    send_mail(subject % facts, body % facts, None, [invitation.email])
