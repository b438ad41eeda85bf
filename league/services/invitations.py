"""How one commissioner brings in another."""

from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from league.actors import Actor
from league.models import Change, Invitation, League, QueuedEmail, User
from league.names import checked_name, name_key
from league.queries.access import leagues_run_by
from league.services import account_emails, throttle
from league.services.changes import lock_league, record
from league.services.leagues import add_commissioner
from league.services.sign_in import digest_of, new_secret
from league.words import Refusal
from league.words import gettext_noop as _

LIFETIME = timedelta(days=7)


@transaction.atomic
def invite(*, league: League, name: str, by: User) -> str:
    """Create an invitation, and return its link's secret, which cannot be had again."""
    secret = new_secret()
    _create(league, name, by, secret)
    return secret


@transaction.atomic
def invite_by_mail(*, league: League, name: str, by: User, email: str, site_address: str) -> None:
    # Nobody is told this secret. The job that writes the email replaces it.
    invitation = _create(league, name, by, new_secret(), email)
    throttle.count_invitation(sender=by)
    account_emails.enqueue(
        QueuedEmail(
            email=email,
            invitation=invitation,
            language=league.language,
            site_address=site_address,
            expires_at=invitation.expires_at,
        )
    )


@transaction.atomic
def revoke_invitation(*, invitation: Invitation, actor: Actor) -> None:
    lock_league(invitation.league)
    if Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        record(invitation.league, actor, Change.Code.INVITATION_REVOKED, name=invitation.name)


def find_invitation(secret: str) -> Invitation | None:
    """Return the live invitation with this secret, as long as its sender could make another."""
    found = Invitation.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    if (invitation := found.first()) is None:
        return None
    run_by_sender = leagues_run_by(invitation.invited_by)
    return invitation if run_by_sender.filter(pk=invitation.league.pk).exists() else None


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> None:
    """Spend an invitation on `user`, who has signed in by their own means."""
    lock_league(invitation.league)
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refusal("link_spent", _("this link has already been used."))
    add_commissioner(league=invitation.league, user=user, actor=user.actor)


@transaction.atomic
def accept_as_newcomer(*, invitation: Invitation, username: str, password: str, email: str) -> User:
    template = _("the username %(name)s is taken. Choose another, or sign in if it is yours.")
    taken = Refusal("username_taken", template, name=username)
    if name_key(username) in map(name_key, User.objects.values_list("username", flat=True)):
        raise taken
    try:
        user = User.objects.create_user(username, email, password, is_staff=True)
    except IntegrityError:
        raise taken from None
    accept(invitation=invitation, user=user)
    return user


def _create(league: League, name: str, by: User, secret: str, email: str = "") -> Invitation:
    lock_league(league)
    invitation = league.invitations.create(
        invited_by=by,
        name=checked_name(name),
        email=email,
        digest=digest_of(secret),
        expires_at=timezone.now() + LIFETIME,
    )
    record(league, by.actor, Change.Code.INVITED, name=invitation.name)
    return invitation
