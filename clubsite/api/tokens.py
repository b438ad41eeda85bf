"""Issuing, finding and revoking API tokens."""

import hashlib
import secrets

from django.db import transaction
from django.utils import timezone

from clubsite.models import Token
from league.actors import Actor
from league.models import Change, League, Revocation
from league.names import checked_name, name_key
from league.services import revocations
from league.services.changes import lock_league, record
from league.words import Refusal
from league.words import gettext_noop as _

# Lets a person, or a scanner of repositories, see what the secret is for.
PREFIX = "pitboard_"


@transaction.atomic
def issue_token(*, league: League, name: str, access: str, actor: Actor) -> str:
    """Create a token and return its secret, which cannot be had again."""
    lock_league(league)
    league.refresh_from_db(fields=["connects"])
    if not league.connects:
        template = _("tokens and webhooks are switched off in the league's settings.")
        raise Refusal("connections_off", template)
    name = checked_name(name)
    if any(name_key(each.name) == name_key(name) for each in league.tokens.filter(revoked_at=None)):
        template = _("there is already a token called %(name)s. Revoke it, or choose another name.")
        raise Refusal("name_taken", template, name=name)
    secret = PREFIX + secrets.token_urlsafe(32)
    league.tokens.create(
        name=name, access=Token.Access(access), digest=_digest(secret), ending=secret[-4:]
    )
    record(league, actor, Change.Code.TOKEN_ISSUED, name=name)
    return secret


@transaction.atomic
def revoke_token(*, token: Token, actor: Actor) -> None:
    lock_league(token.league)
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        token.receipts.all().delete()
        revocations.note(Revocation.Kind.TOKEN, token.public_id)
        record(token.league, actor, Change.Code.TOKEN_REVOKED, name=token.name)


def find_token(secret: str) -> Token | None:
    live = Token.objects.filter(revoked_at=None, league__connects=True).select_related("league")
    return live.filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    """Hash a secret. A fast hash will do, since it is 256 random bits and not a password."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
