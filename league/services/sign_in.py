"""One-time sign-in links, which need no email."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from league.models import SignInLink, SiteFlag, User
from league.words import Refusal
from league.words import gettext_noop as _

LIFETIME = timedelta(hours=24)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_link(*, user: User | None) -> str:
    """The link's secret. Only its digest is stored."""
    secret = secrets.token_urlsafe(24)
    SignInLink.objects.create(
        digest=_digest(secret), user=user, expires_at=timezone.now() + LIFETIME
    )
    return secret


def find_link(secret: str) -> SignInLink | None:
    link = SignInLink.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now()).first()
    if link and (link.user.is_active if link.user else not User.objects.exists()):
        return link
    return None


@transaction.atomic
def use_link(*, link: SignInLink, username: str = "", password: str = "") -> User:
    """Spend the link. It creates the site's owner if it has no user, and may set a new password."""
    spent = Refusal("link_spent", _("this link has already been used."))
    if not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        raise spent
    user = link.user
    if user is None:
        # Two different links, opened at the same moment, must not make two owners.
        SiteFlag.objects.get_or_create(name="claimed")
        SiteFlag.objects.select_for_update().get(name="claimed")
        if User.objects.exists():
            raise spent
        return User.objects.create_superuser(username=username, email="", password=password)
    if password:
        user.set_password(password)
        user.save(update_fields=["password"])
    SignInLink.objects.filter(user=user).delete()
    return user
