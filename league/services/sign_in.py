"""One-time sign-in links, which need no email, and what an account signs in with."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from league.models import SignInLink, SiteFlag, User
from league.words import Refusal
from league.words import gettext_noop as _

LIFETIME = timedelta(hours=24)
RESET_LIFETIME = timedelta(hours=1)


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_link(*, user: User | None, resets: bool = False) -> str:
    """Create a sign-in link, and return its secret. Only the digest is stored."""
    secret, ends = new_secret(), timezone.now() + (RESET_LIFETIME if resets else LIFETIME)
    SignInLink.objects.create(digest=digest_of(secret), user=user, resets=resets, expires_at=ends)
    return secret


def find_link(secret: str) -> SignInLink | None:
    live = SignInLink.objects.filter(expires_at__gt=timezone.now())
    link = live.filter(digest=digest_of(secret)).first()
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
    revoke_links(user=user)
    return user


@transaction.atomic
def update_account(*, user: User, email: str, password: str = "") -> None:
    """Set an email and any password, and revoke links, which may lie in the old mailbox."""
    user.email = email
    if password:
        user.set_password(password)
    user.save(update_fields=["email", "password"] if password else ["email"])
    revoke_links(user=user)


def make_owner(*, user: User) -> None:
    user.is_active = user.is_superuser = True
    user.save(update_fields=["is_active", "is_superuser"])


def revoke_links(*, user: User) -> None:
    SignInLink.objects.filter(user=user).delete()
