"""Who is asking, and how often they may."""

import time
from typing import cast

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.cache import caches
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from clubsite.models import Token
from clubsite.tokens import find_token

_MINUTE = 60


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        # Any other scheme is for a proxy in front of the site.
        if scheme.lower() not in ("bearer", "token"):
            return None
        if token := find_token(secret.strip()):
            return AnonymousUser(), token
        raise AuthenticationFailed(
            _("This token is unknown or revoked, or its league has switched tokens off.")
        )

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class ReadingSession(SessionAuthentication):
    """A commissioner's cookie only reads, so that no other site can make their browser write."""

    def authenticate(self, request: Request) -> tuple[object, None] | None:
        return super().authenticate(request) if request.method in SAFE_METHODS else None


def token_of(request: Request) -> Token | None:
    return cast(Token | None, request.auth) if "Authorization" in request.headers else None


class PerMinute(BaseThrottle):
    """One counter for each token or address. DRF's own keeps, and copies, every request's time."""

    def allow_request(self, request: Request, view: object) -> bool:
        if not settings.API_RATE:
            return True
        token, counters = token_of(request), caches["counters"]
        asker = token.public_id if token else request.META.get("REMOTE_ADDR")
        minute, self.elapsed = divmod(time.time(), _MINUTE)
        key = f"api:{asker}:{minute:.0f}"
        try:
            return bool(counters.incr(key) <= settings.API_RATE)
        except ValueError:
            counters.set(key, 1, _MINUTE)
            return True

    def wait(self) -> float:
        return _MINUTE - self.elapsed
